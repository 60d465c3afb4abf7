package lang

import "slices"

// Symbols lists everything that the files declare, with what house rules have disabled.
func (a *Analysis) Symbols() []*Symbol { return slices.Clone(a.index().symbols) }

// Context gives what completion knows of a place.
func (c Cursor) Context() (setting string, scope []*Symbol) { return c.setting, c.scope }

// Candidates lists the names that could follow the dot before a place, or stand in the quotes around it.
func (c Cursor) Candidates() []*Symbol { return c.candidates }
