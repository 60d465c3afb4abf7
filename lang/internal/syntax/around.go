package syntax

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

// Surroundings is what stands around a place. It is told from the characters alone, because the parser has little
// to say about the very line that is being typed.
type Surroundings struct {
	// Blocks lists the blocks that are open, outermost first. They have only a Kind and Labels.
	Blocks []*Block
	// Header is the words of the statement so far, up to its = or {.
	Header []string
	// Setting is the setting whose value the place is in, and ValueFrom where that value starts.
	Setting   string
	ValueFrom int
	// Open lists what must close the value's open brackets and quotes, outermost first.
	Open      []string
	InComment bool
}

// InQuotes reports whether the place is in quotes or a heredoc.
func (s Surroundings) InQuotes() bool {
	return len(s.Open) > 0 && !strings.ContainsAny(s.Open[len(s.Open)-1], ")]}")
}

// Around describes a place.
func Around(f *File, offset int) Surroundings { return walkTo(f, offset).Surroundings }

// ValueEnd finds the end of the value that a place is in.
func ValueEnd(f *File, offset int) int {
	w := walkTo(f, offset)
	for from := w.ValueFrom; w.at < len(f.Text); {
		end := w.at
		w.step(len(f.Text))
		if w.Setting == "" || w.ValueFrom != from {
			return end
		}
	}
	return len(f.Text)
}

type walker struct {
	Surroundings
	text string
	at   int
	// closesComment is what ends the comment that is open.
	closesComment string
}

func walkTo(f *File, offset int) *walker {
	w := &walker{text: f.Text}
	for w.at < offset {
		w.step(offset)
	}
	return w
}

var (
	heredocStart = words.Pattern(`^<<-?(\w+)\n`)
	newSetting   = words.Pattern(`^\n[ \t]*\w+[ \t]*=[^=]`)
	newBlock     = words.Pattern(`^\n[ \t]*\w+[ \t]+"[^"\n]*"[^\n]*\{`)
	newTopBlock  = words.Pattern(`^\n\w+[ \t]+"[^"\n]*"[^\n]*\{[ \t]*\n[ \t]`)
)

// step passes one character or word, and never goes past a limit.
func (w *walker) step(limit int) {
	rest := w.text[w.at:limit]
	switch {
	case w.InComment:
		w.inComment(rest)
	case w.InQuotes():
		w.inQuotes(rest)
	case rest[0] == '#', strings.HasPrefix(rest, "//"):
		w.InComment, w.closesComment = true, "\n"
	case strings.HasPrefix(rest, "/*"):
		w.InComment, w.closesComment = true, "*/"
	case w.Setting != "":
		w.inValue(rest)
	default:
		w.inHeader(rest)
	}
}

func (w *walker) inComment(rest string) {
	comment, _, closed := strings.Cut(rest, w.closesComment)
	w.at += len(comment)
	w.InComment = !closed
}

func (w *walker) inQuotes(rest string) {
	last := len(w.Open) - 1
	isHeredoc := w.Open[last] != `"`
	switch {
	case isHeredoc && rest[0] == '\n':
		line, _, _ := strings.Cut(rest[1:], "\n")
		if strings.TrimSpace(line) == strings.TrimSpace(w.Open[last]) {
			w.Open = w.Open[:last]
			w.at += len(line)
		}
	case isHeredoc:
	case rest[0] == '\n': // the quote is never closed
		w.Open = w.Open[:last]
		return
	case rest[0] == '"':
		w.Open = w.Open[:last]
	case strings.HasPrefix(rest, `\"`), strings.HasPrefix(rest, `\\`):
		w.addToLabel(rest[1:2])
		w.at++
	default:
		w.addToLabel(rest[:1])
	}
	w.at++
}

func (w *walker) addToLabel(text string) {
	const longest = 1000
	if last := len(w.Header) - 1; w.Setting == "" && len(w.Header[last]) < longest {
		w.Header[last] += text
	}
}

func (w *walker) inValue(rest string) {
	switch c := rest[0]; c {
	case '(', '[', '{', '"':
		w.Open = append(w.Open, closerOf[c])
	case ')', ']', '}':
		w.close(rest[:1])
	case '<':
		if start := heredocStart().FindStringSubmatch(rest); start != nil {
			w.Open = append(w.Open, "\n"+start[1]+"\n")
			w.at += len(start[0]) - len("\n") - 1
		}
	case '\n':
		inMap := len(w.Open) > 0 && w.Open[len(w.Open)-1] == "}"
		if len(w.Open) == 0 || !inMap && newSetting().MatchString(w.text[w.at:]) || newBlock().MatchString(w.text[w.at:]) {
			w.endStatement()
			return
		}
	}
	w.at++
}

var closerOf = map[byte]string{'(': ")", '[': "]", '{': "}", '"': `"`}

// close also closes whatever was left open inside the bracket.
func (w *walker) close(closer string) {
	for i, open := range slices.Backward(w.Open) {
		if open == closer {
			w.Open = w.Open[:i]
			return
		}
	}
	if closer == "}" {
		w.endStatement()
		w.Blocks = w.Blocks[:max(0, len(w.Blocks)-1)]
	}
}

func (w *walker) inHeader(rest string) {
	word := rest[:len(rest)-len(strings.TrimLeftFunc(rest, InName))]
	switch c := rest[0]; {
	case word != "":
		w.Header = append(w.Header, word)
		w.at += len(word) - 1
	case c == '"':
		w.Header, w.Open = append(w.Header, ""), []string{`"`}
	case c == '=' && len(w.Header) > 0:
		w.Setting, w.ValueFrom = w.Header[0], w.at+1
	case c == '{' && len(w.Header) > 0:
		w.Blocks = append(w.Blocks, &Block{Kind: w.Header[0], Labels: w.Header[1:]})
		w.endStatement()
	case c == '}':
		w.close("}")
	case c == '\n':
		w.endStatement()
		if newTopBlock().MatchString(w.text[w.at:]) { // the margin tells of a block that was never closed
			w.Blocks = nil
		}
	}
	w.at++
}

func (w *walker) endStatement() { w.Header, w.Setting, w.Open = nil, "", nil }
