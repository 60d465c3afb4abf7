// Package term owns arithmetic as a person writes it: "14 piercing − 10 Toughness, at least 1".
// Explanations, the working of a roll and the handout all build Terms, and this package alone prints them.
package term

import "strings"

// An Op says how the parts of a Term combine. Its values are stored in campaigns.
type Op string

// The operations. Add to Power join two parts, RoundDown to Unsigned change one,
// and AtLeast and AtMost have the main term and then the limit.
const (
	Leaf      Op = ""
	Add       Op = "add"
	Subtract  Op = "subtract"
	Multiply  Op = "multiply"
	Divide    Op = "divide"
	Remainder Op = "remainder"
	Power     Op = "power"
	RoundDown Op = "round_down"
	RoundUp   Op = "round_up"
	Round     Op = "round"
	Unsigned  Op = "unsigned"
	AtLeast   Op = "at_least"
	AtMost    Op = "at_most"
)

// A Term is a number with its caption, or an operation on other terms.
type Term struct {
	Op      Op     `json:"op,omitzero"`
	Value   string `json:"value,omitzero"`
	Caption string `json:"caption,omitzero"`
	// Of is the id of the character whose number this is, or 0.
	Of    int64  `json:"of,omitzero"`
	Parts []Term `json:"parts,omitzero"`
}

// How tightly a term holds together. One that is looser than its place needs is put in brackets.
const (
	remark = iota
	sum
	product
	atom
)

// A form is how an operation is written: its sign, how tightly the whole holds together,
// and how tightly the parts before and after the sign must.
type form struct {
	sign                   string
	binding, before, after int
}

var forms = map[Op]form{
	Leaf:      {binding: atom},
	Add:       {" + ", sum, sum, product},
	Subtract:  {" − ", sum, sum, product},
	Multiply:  {" × ", product, product, atom},
	Divide:    {" ÷ ", product, product, atom},
	Remainder: {" mod ", product, product, atom},
	Power:     {" ^ ", product, product, atom},
	RoundDown: {sign: ", rounded down"},
	RoundUp:   {sign: ", rounded up"},
	Round:     {sign: ", rounded"},
	Unsigned:  {sign: ", without its sign"},
	AtLeast:   {sign: ", at least ", after: sum},
	AtMost:    {sign: ", at most ", after: sum},
}

var opposites = map[Op]Op{Add: Subtract, Subtract: Add}

// String writes the term with no more brackets than it needs.
func (t Term) String() string {
	var out strings.Builder
	t.write(&out, remark)
	return out.String()
}

func (t Term) write(out *strings.Builder, needed int) {
	form := forms[t.Op]
	if form.binding < needed {
		out.WriteByte('(')
		defer out.WriteByte(')')
	}
	if len(t.Parts) == 0 {
		out.WriteString(strings.TrimSpace(t.Value + " " + t.Caption))
		return
	}
	t.Parts[0].write(out, form.before)
	if len(t.Parts) == 1 {
		out.WriteString(form.sign)
	}
	for _, part := range t.Parts[1:] {
		sign := form.sign
		// People write 5 − 2, not 5 + -2.
		if form.binding == sum && part.Op == Leaf && strings.HasPrefix(part.Value, "-") {
			part.Value = part.Value[1:]
			sign = forms[opposites[t.Op]].sign
		}
		out.WriteString(sign)
		part.write(out, form.after)
	}
}
