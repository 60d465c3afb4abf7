package engine

// ExamineEverything makes a program test every threshold after every change.
func (p *Program) ExamineEverything() { p.watchers.ofAnything = allThresholds }

// Tracks reports whether a program passes over thresholds whose inputs have not changed.
func (p *Program) Tracks() bool { return p.watchers.ofAnything != allThresholds }
