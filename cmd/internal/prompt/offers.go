package prompt

import (
	"slices"
	"time"

	"github.com/peterh/liner"

	"github.com/houserule-dev/houserule/lang/words"
)

// reactionTime is less than anyone needs to read an offer. An Enter that comes sooner was pasted or typed ahead.
const reactionTime = 100 * time.Millisecond

// hashCommand is a comment that looks like a chat bot's command: #orc4 kill.
var hashCommand = words.Pattern(`^\s*#\pL`)

// read takes a line from the editor. Enter by itself takes the first offer. The line starts empty, so that typing
// something else needs no rubbing out.
func (p *Prompt) read(editor *liner.State) (string, error) {
	for {
		shown := time.Now()
		line, err := editor.Prompt(visible(p.label()))
		if err != nil || line != "" || len(p.offered) == 0 {
			return line, err
		}
		if time.Since(shown) >= reactionTime {
			p.Out.Echo(p.label() + p.offered[0])
			return p.offered[0], nil
		}
	}
}

// nextOffer is what Tab puts on a line that is empty or holds an offer: each of them in turn.
func (p *Prompt) nextOffer(line string) (offer string, ok bool) {
	at := slices.Index(p.offered, line)
	if len(p.offered) == 0 || at < 0 && line != "" {
		return "", false
	}
	return p.offered[(at+1)%len(p.offered)], true
}
