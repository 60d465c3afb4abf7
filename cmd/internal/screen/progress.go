package screen

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/houserule-dev/houserule/lang/words"
)

// Progress is a bar that appears only on a terminal, and only once a run turns out to be long.
type Progress struct {
	name    string
	started time.Time
	bar     *progressbar.ProgressBar
}

// NewProgress starts timing a run.
func NewProgress(name string) *Progress {
	return &Progress{name: words.Line(name), started: time.Now()}
}

// Show moves the bar on.
func (p *Progress) Show(done, total int) {
	if p.bar == nil && time.Since(p.started) > time.Second/2 && IsTerminal(os.Stderr) {
		p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(p.name), progressbar.OptionThrottle(time.Second/10))
	}
	if p.bar != nil {
		_ = p.bar.Set(done) // a bar that cannot be drawn is no reason to stop
	}
}

// Clear takes the bar off the screen.
func (p *Progress) Clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
