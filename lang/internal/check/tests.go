package check

import (
	"strings"

	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
)

func (b *builder) invariant(block *syntax.Block) {
	holds := b.require(block, "holds", "holds = self.x >= 0")
	if holds != nil {
		b.afterNames(func() {
			b.Invariants = append(b.Invariants, b.framed(b.abouts[block], b.checker(selfScope(), false), holds, flag))
		})
	}
}

func (b *builder) test(block *syntax.Block) {
	script := b.quoted(b.require(block, "script", "script = <<-EOT … EOT"))
	if script == nil {
		return
	}
	start := script.At.Position()
	if strings.HasPrefix(script.At.Text(), "<<") {
		start.Line++
	}
	b.Tests = append(b.Tests, &model.Test{About: b.abouts[block], Script: script.Text(), Start: start})
}
