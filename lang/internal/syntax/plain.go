package syntax

import (
	"slices"
	"strings"
)

// A plainReader reads blocks that hold only data, as a bestiary's thousand templates do, many times faster than
// HCL's lexer and parser. It takes a small part of what they take, gives the same tree for it, and reports nothing:
// at anything else it gives up, and leaves the block to them.
type plainReader struct {
	file *File
	at   int
}

// deepestPlain allows for a list of maps in a map.
const deepestPlain = 4

// readPlain adds the plain blocks that stand at a byte to root, and gives the byte after the last of them.
func readPlain(file *File, from int, root *Block) int {
	r := &plainReader{file: file, at: from}
	for {
		r.skipLines()
		if r.at == len(file.Text) {
			return r.at
		}
		b := r.block()
		if b == nil {
			return from
		}
		root.Blocks = append(root.Blocks, b)
		from = r.at
	}
}

func (r *plainReader) rest() string { return r.file.Text[r.at:] }

func (r *plainReader) since(from int) Range { return Range{r.file, from, r.at} }

func (r *plainReader) skipSpaces() {
	for r.at < len(r.file.Text) && r.file.Text[r.at] == ' ' {
		r.at++
	}
}

// take passes over some spaces, and then a mark if that comes next.
func (r *plainReader) take(mark byte) bool {
	r.skipSpaces()
	if r.at == len(r.file.Text) || r.file.Text[r.at] != mark {
		return false
	}
	r.at++
	return true
}

func (r *plainReader) skipBlankLines() {
	for r.take('\n') {
	}
}

// skipLines passes over blank lines and comments.
func (r *plainReader) skipLines() {
	for r.skipBlankLines(); r.take('#'); r.skipBlankLines() {
		comment, _, _ := strings.Cut(r.rest(), "\n")
		r.at += len(comment)
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// word reads a name or a whole number.
func (r *plainReader) word() Range {
	from, text := r.at, r.file.Text
	for r.at < len(text) && (text[r.at] == '_' || 'a' <= text[r.at] && text[r.at] <= 'z' || isDigit(text[r.at])) {
		r.at++
	}
	return r.since(from)
}

func (r *plainReader) block() *Block {
	b := &Block{At: r.word()}
	b.Kind = b.At.Text()
	r.skipSpaces()
	from := r.at
	if b.Kind == "" || isDigit(b.Kind[0]) || !r.quoted() {
		return nil
	}
	b.NameAt = r.since(from)
	label := strings.Trim(b.NameAt.Text(), `"`)
	if label == "" || strings.Contains(label, `\`) || !r.take('{') {
		return nil
	}
	b.Labels = []string{label}
	if !r.take('}') && !r.attributes(b) {
		return nil
	}
	b.Whole = r.since(b.At.From)
	if !r.take('\n') {
		return nil
	}
	return b
}

// attributes reads a block's lines, and its closing brace.
func (r *plainReader) attributes(b *Block) bool {
	const most = 20
	for r.take('\n') && len(b.Attrs) < most {
		r.skipLines()
		if r.take('}') {
			return true
		}
		a := r.attribute(0)
		if a == nil || slices.ContainsFunc(b.Attrs, func(other *Attr) bool { return other.Name == a.Name }) {
			return false
		}
		b.Attrs = append(b.Attrs, a)
	}
	return false
}

// HCL or the search for mistakes makes something else of these.
var specialWords = []string{"for", "if", "in", "and", "or", "not"}

func (r *plainReader) attribute(depth int) *Attr {
	at := r.word()
	name := at.Text()
	if name == "" || isDigit(name[0]) || slices.Contains(specialWords, name) || !r.take('=') {
		return nil
	}
	value := r.value(depth)
	if value == nil {
		return nil
	}
	return &Attr{name, at, value}
}

func (r *plainReader) value(depth int) *Value {
	r.skipSpaces()
	v, from, ok := &Value{}, r.at, false
	switch {
	case depth > deepestPlain:
	case r.take('['):
		v.Form, ok = List, r.items(v, depth+1)
	case r.take('{'):
		v.Form, ok = Map, r.entries(v, depth+1)
	case strings.HasPrefix(r.rest(), `"`):
		v.Form, ok = Quoted, r.quoted()
	case strings.HasPrefix(r.rest(), `roll("`):
		r.at += len("roll(")
		ok = r.quoted() && r.take(')')
	default:
		ok = r.constant()
	}
	if !ok {
		return nil
	}
	v.At = r.since(from)
	return v
}

func (r *plainReader) constant() bool {
	negative := r.take('-')
	word := r.word().Text()
	isNumber := word != "" && strings.Trim(word, "0123456789") == ""
	return isNumber || !negative && (word == "true" || word == "false" || word == "null")
}

// mostPlain keeps a list or a map well short of the limit on an expression's size.
const mostPlain = 1000

func (r *plainReader) items(list *Value, depth int) bool {
	for r.skipBlankLines(); !r.take(']'); r.skipBlankLines() {
		item := r.value(depth)
		if item == nil || item.Form == List || len(list.Items) == mostPlain {
			return false
		}
		list.Items = append(list.Items, item)
		r.skipBlankLines()
		if !r.take(',') {
			return r.take(']')
		}
	}
	return true
}

func (r *plainReader) entries(m *Value, depth int) bool {
	for r.skipBlankLines(); !r.take('}'); r.skipBlankLines() {
		entry := r.attribute(depth)
		if entry == nil {
			return false
		}
		m.Entries = append(m.Entries, entry)
		if !r.take(',') && !r.take('\n') {
			return r.take('}')
		}
	}
	return true
}

// quoted reads a string that is on one line, with nothing for HCL to fill in, and only the commonest escapes.
func (r *plainReader) quoted() bool {
	text := r.rest()
	if !strings.HasPrefix(text, `"`) {
		return false
	}
	for i := 1; i < len(text)-1; i++ {
		switch c, next := text[i], text[i+1]; {
		case c == '"':
			r.at += i + 1
			return true
		case c == '\\' && (next == '"' || next == '\\'):
			i++
		case c == '\\', c < ' ', c == '$', c == '%' && (next == '{' || next == '%' || next == '"' || next == '\\'):
			return false
		}
	}
	return false
}
