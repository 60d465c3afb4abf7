package syntax

import "strings"

// A builtinReader reads the files that come with the program, at every start, in a twentieth of the time that HCL's
// parser takes. It looks for no mistakes, since a test has HCL read each of those files and compares the trees.
type builtinReader struct {
	plainReader
	lost bool // at something that it does not know
}

// readBuiltin gives the tree of a built-in file, or nil if that is left to HCL.
func readBuiltin(file *File) *Block {
	r, root := &builtinReader{plainReader: plainReader{file: file}}, &Block{}
	r.body(root)
	if r.lost || r.rest() != "" {
		return nil
	}
	return root
}

// next passes over spaces, and gives the byte that follows them, or 0 at the end.
func (r *builtinReader) next() byte {
	r.skipSpaces()
	if r.lost || r.at == len(r.file.Text) {
		return 0
	}
	return r.file.Text[r.at]
}

func (r *builtinReader) expect(mark byte) { r.lost = r.lost || !r.take(mark) }

// body reads attributes and blocks, up to a closing brace or the end of the file.
func (r *builtinReader) body(b *Block) {
	for r.skipLines(); r.next() != '}' && r.next() != 0; r.skipLines() {
		at := r.word()
		r.lost = at.Text() == ""
		isAttribute := r.take('=')
		if isAttribute {
			b.Attrs = append(b.Attrs, &Attr{at.Text(), at, r.value()})
		} else {
			b.Blocks = append(b.Blocks, r.block(at))
		}
	}
}

func (r *builtinReader) block(kind Range) *Block {
	b := &Block{Kind: kind.Text(), At: kind, NameAt: kind}
	for r.next() == '"' {
		label := r.quoted()
		if b.Labels == nil {
			b.NameAt = label
		}
		b.Labels = append(b.Labels, label.Unquoted().Text())
	}
	r.expect('{')
	r.body(b)
	r.expect('}')
	b.Whole = r.since(kind.From)
	return b
}

func (r *builtinReader) value() *Value {
	first, v := r.next(), &Value{}
	from := r.at
	switch {
	case first == '"':
		v.Form = Quoted
		r.quoted()
	case first == '[':
		v.Form = List
		r.several(']', func() { v.Items = append(v.Items, r.value()) })
	case first == '{':
		v.Form = Map
		r.several('}', func() { v.Entries = append(v.Entries, r.entry()) })
	case strings.HasPrefix(r.rest(), "<<"):
		v.Form = Quoted
		r.heredoc()
	}
	v.At = r.since(from)
	if v.Form == Bare || !endsValue(r.next()) { // as when a string only begins an expression
		r.at = from
		*v = Value{At: r.expression()}
	}
	return v
}

func endsValue(c byte) bool {
	return c == '\n' || c == ',' || c == '#' || c == ']' || c == '}' || c == 0
}

// several reads the inside of a list or a map, and its brackets.
func (r *builtinReader) several(end byte, read func()) {
	r.at++
	for r.skipLines(); r.next() != end && r.next() != 0; r.skipLines() {
		read()
		r.take(',')
	}
	r.expect(end)
}

func (r *builtinReader) entry() *Attr {
	key := r.word()
	if r.next() == '"' {
		key = r.quoted()
	}
	r.expect('=')
	return &Attr{key.Unquoted().Text(), key, r.value()}
}

// expression passes over a bare one, which ends as any value does once its brackets are closed.
func (r *builtinReader) expression() Range {
	from, to := r.at, r.at
	for depth := 0; r.next() != 0 && (depth > 0 || !endsValue(r.next())); to = r.at {
		switch r.next() {
		case '"':
			r.quoted()
			continue
		case '#':
			r.skipLines()
			continue
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		}
		r.at++
	}
	r.lost = r.lost || to == from
	return Range{r.file, from, to}
}

func (r *builtinReader) quoted() Range {
	from := r.at
	r.lost = r.lost || !r.plainReader.quoted()
	return r.since(from)
}

func (r *builtinReader) heredoc() {
	opening, lines, _ := strings.Cut(r.rest(), "\n")
	r.at += len(opening)
	for line := range strings.SplitSeq(lines, "\n") {
		r.at += len("\n") + len(line)
		if strings.TrimSpace(line) == strings.TrimLeft(opening, "<-") {
			return
		}
	}
}
