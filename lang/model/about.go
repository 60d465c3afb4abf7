package model

import (
	"slices"
	"strconv"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// A Position is a line of a rule file.
type Position struct {
	File string
	Line int
}

func (p Position) String() string { return p.File + ":" + strconv.Itoa(p.Line) }

// About is what every declaration has.
type About struct {
	Kind, Name, Address string
	Label               string // the name as replies show it
	Doc, Book, Ruling   string
	// Public is set if the player whom its question is for may read the numbers in it.
	Public  bool
	Aliases []string
	At      Position
	// Replaces is where the block stood before a house rule changed it; At is then the house rule.
	Replaces *Position
	// Layer is the last layer that declared or changed the block.
	Layer  int
	Parent *About
	Source Source
	// Figures lists the numbers, dice and lengths of time that the block's own attributes hold. It is set in the Index.
	Figures func() []Figure
}

// A Figure is a number, dice or a length of time, as it stands in a rule file.
type Figure struct {
	// Path leads from the block at Address to the least that an override can give: an attribute, and then perhaps a
	// row and a cell. That value reads Before, Text and After. Label names the figure within the block.
	Address             string
	Path                []string
	Label               string
	Before, Text, After string
	// Quoted is set if quotes stand right around the Text, which starts at the byte At of the File.
	Quoted bool
	File   string
	At     int
	// Node is its constant in the model, if it has one.
	Node *formula.Node
}

// Source gives a declaration as rule text.
type Source interface {
	// Text is the block with everything in it, house rules applied.
	Text() string
	// Attributes is the block's own attributes, each as written.
	Attributes() map[string]string
	// Edits lists what house rules have set in the block itself, of what still stands.
	Edits() []Edit
}

// An Edit is where a house rule sets an attribute or a row, which Name gives as Source.Attributes does.
type Edit struct {
	Name  string
	At    Position
	Layer int
}

// Edits is the Source's. A setting of the ruleset block has no Source, and so none.
func (a *About) Edits() []Edit {
	if a.Source == nil {
		return nil
	}
	return a.Source.Edits()
}

// Places words where the declaration is written: At, and where any other house rule has set a part of it.
func (a *About) Places() string {
	places, layers := []string{a.At.String()}, []int{a.Layer}
	for _, edit := range a.Edits() {
		if !slices.Contains(layers, edit.Layer) {
			places, layers = append(places, edit.At.String()), append(layers, edit.Layer)
		}
	}
	return words.And(places)
}

// Origin words where the declaration is written, and what it replaces.
func (a *About) Origin() string {
	if a.Replaces != nil {
		return a.Places() + ", replacing " + a.Replaces.String()
	}
	return a.At.String()
}

// A Side is one of two house rules that disagree.
type Side struct {
	// Source loads it. Address is the block that it changes, and Says is what it does to that, in words.
	Source, Address, Says string
	// A file that extends both sides lets this one win by doing whichever of these is set: it disables an address; it
	// declares a Block; it overrides the Address, and gives the Value at the Path if there is one.
	Disable, Block, Value string
	Override              bool
	Path                  []string
}
