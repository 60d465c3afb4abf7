package check

import (
	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// addToSheet lets add and set read a stat.
func (b *builder) addToSheet(stat *model.Stat) {
	slot := command.Slot{Field: formula.Field{Name: stat.Name, Type: stat.Type, Among: b.among(stat.Type, stat.Among)}, Mode: command.Clearable}
	if stat.Family != nil {
		slot.Name = words.Spoken(stat.Name)
	}
	if stat.Maximum >= 0 {
		slot.Mode = command.Pair
	}
	b.Sheet.Slots = append(b.Sheet.Slots, slot)
}
