package prompt

import (
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/houserule-dev/houserule/lang/words"
)

// complete offers only the last word or name of each completion, since the editor lists what it is given.
func (p *Prompt) complete(line string, cursor int) (head string, completions []string, tail string) {
	offer, ok := p.nextOffer(line)
	if ok {
		return "", []string{offer}, ""
	}
	typed, tail := string([]rune(line)[:cursor]), string([]rune(line)[cursor:])
	completions, head = p.Table.Complete(typed), typed[:strings.LastIndexByte(typed, ' ')+1]
	for slices.ContainsFunc(completions, func(c string) bool { return !strings.HasPrefix(c, head) }) {
		head = head[:strings.LastIndexByte(head[:len(head)-1], ' ')+1]
	}
	for i, completion := range completions {
		completions[i] = words.Line(completion[len(head):])
	}
	if len(completions) < 2 {
		return head, completions, tail
	}
	// The editor replaces what was typed by the start that all completions share, which must not be less.
	begun := typed[len(head):]
	if !strings.HasPrefix(words.Fold(sharedStart(completions)), words.Fold(begun)) {
		for i, completion := range completions {
			letters := []rune(completion)
			completions[i] = begun + string(letters[min(len(letters), len([]rune(begun))):])
		}
	}
	width, _, _ := term.GetSize(int(os.Stdout.Fd()))
	if width > 0 && words.Width(p.label()+head+sharedStart(completions)+tail) >= width {
		if sharedStart(completions) == begun {
			p.listUnderWrappedLine(completions, typed, tail, width)
		}
		return head, []string{sharedStart(completions)}, tail
	}
	return head, completions, tail
}

// listUnderWrappedLine stands in for the editor's own list, whose last rows it rubs out when it redraws a line of
// several rows. This one leaves those rows empty.
func (p *Prompt) listUnderWrappedLine(completions []string, typed, tail string, width int) {
	above := words.Width(p.label()+typed) / width
	below := words.Width(p.label()+typed+tail)/width - above
	var choices []string
	for _, completion := range completions {
		choices = append(choices, strings.TrimSpace(completion))
	}
	p.Out.Println(strings.Repeat("\n", below+1) + words.Wrap(words.Or(choices), width-1, "") + strings.Repeat("\n", above))
}

func sharedStart(texts []string) string {
	start := []rune(texts[0])
	for _, text := range texts {
		for !strings.HasPrefix(text, string(start)) {
			start = start[:len(start)-1]
		}
	}
	return string(start)
}
