package syntax

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/rulesets"
)

// A File is the text of one rule file.
type File struct {
	Name  string
	Text  string
	Layer int
	// Beneath lists the layers that this file's extends, at any remove.
	Beneath []int
	// Chapter is the name of the chapter that the file is, if it is one.
	Chapter string
	// Builtin marks a file that comes with the program, and Tests a NAME_test.hcl.
	Builtin, Tests bool
	// IsSound is set if the text is part of the program, so that its tokens need not be looked over.
	IsSound bool
	// Written is the file's tree as Parse gave it, before house rules changed anything.
	Written    *Block
	lineStarts []int
}

// Read decodes a file, or reports why it cannot and returns nil.
func Read(name string, data []byte, report *Report) *File {
	text, err := words.Decode(data)
	file := &File{Name: name, Text: strings.TrimRight(text, "\n") + "\n"}
	start := 0
	for line := range strings.SplitAfterSeq(file.Text, "\n") {
		file.lineStarts = append(file.lineStarts, start)
		start += len(line)
	}
	if err != nil {
		report.Errorf(Range{File: file}, "%v", err)
		return nil
	}
	line, guessed := words.Guessed(data)
	if guessed {
		report.Notef(file.Line(line), "%s", words.GuessedEncoding)
	}
	return file
}

// Source is what loads a ruleset's file: the name of a built-in one, or else its path.
func (f *File) Source() string {
	if f.Builtin {
		return rulesets.NameOf(f.Name)
	}
	return f.Name
}

// Sees reports whether another file belongs to f's layer, or to one that it extends.
func (f *File) Sees(other *File) bool {
	return f.Layer == other.Layer || f.Extends(other)
}

// Extends reports whether another file belongs to a layer beneath f's.
func (f *File) Extends(other *File) bool { return slices.Contains(f.Beneath, other.Layer) }

// Formatted lays out a file in which Parse found no error.
func (f *File) Formatted() []byte { return hclwrite.Format([]byte(f.Text)) }

// Line is the line of that number, or the nearest there is, without its line break.
func (f *File) Line(number int) Range {
	from := f.lineStarts[min(max(number, 1), len(f.lineStarts))-1]
	line, _, _ := strings.Cut(f.Text[from:], "\n")
	return Range{f, from, from + len(line)}
}

func (f *File) lineOf(offset int) int { return sort.SearchInts(f.lineStarts, offset+1) }

// Place gives the line and column of a byte. Both count from 1, and a column counts characters.
func (f *File) Place(offset int) (line, column int) {
	line = f.lineOf(offset)
	return line, utf8.RuneCountInString(f.Text[f.lineStarts[line-1]:offset]) + 1
}

// Offset is the reverse of Place. A column past the end of its line stands for the end.
func (f *File) Offset(line, column int) int {
	within := f.Line(line)
	for i := range within.Text() {
		if column <= 1 {
			return within.From + i
		}
		column--
	}
	return within.To
}

// A Range is a stretch of a file, in bytes.
type Range struct {
	File     *File
	From, To int
}

// Text is what the range covers.
func (r Range) Text() string { return r.File.Text[r.From:r.To] }

// Same reports whether two ranges, perhaps from different loads, start at the same place.
func (r Range) Same(o Range) bool {
	return r.File != nil && o.File != nil && r.File.Name == o.File.Name && r.From == o.From
}

// Compare orders ranges by layer, file and start.
func (r Range) Compare(o Range) int {
	return cmp.Or(cmp.Compare(r.File.Layer, o.File.Layer), cmp.Compare(r.File.Name, o.File.Name), cmp.Compare(r.From, o.From))
}

// Holds reports whether o lies within r. A cursor at the very end of r does.
func (r Range) Holds(o Range) bool { return r.File == o.File && r.From <= o.From && o.To <= r.To }

// Unquoted is the range less any quotes around it.
func (r Range) Unquoted() Range {
	text := r.Text()
	for _, quote := range []string{`"`, `'`, `\"`} {
		if len(text) >= 2*len(quote) && strings.HasPrefix(text, quote) && strings.HasSuffix(text, quote) {
			return Range{r.File, r.From + len(quote), r.To - len(quote)}
		}
	}
	return r
}

// WithLineEnd is the range and the line break after it, if one comes next.
func (r Range) WithLineEnd() Range {
	if strings.HasPrefix(r.File.Text[r.To:], "\n") {
		r.To++
	}
	return r
}

// Position is the line on which the range starts.
func (r Range) Position() model.Position {
	return model.Position{File: r.File.Name, Line: r.File.lineOf(r.From)}
}

// lastWord finds the last place in a range where some text stands by itself, and not as part of a name.
func (r Range) lastWord(word string) (Range, bool) {
	text := r.Text()
	for end := len(text); end > 0; {
		from := strings.LastIndex(text[:end], word)
		if from < 0 || word == "" {
			break
		}
		before, _ := utf8.DecodeLastRuneInString(text[:from])
		after, _ := utf8.DecodeRuneInString(text[from+len(word):])
		if !InName(before) && !InName(after) {
			return Range{r.File, r.From + from, r.From + from + len(word)}, true
		}
		end = from + len(word) - 1
	}
	return r, false
}

// InName reports whether a character can be part of a name.
func InName(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// IsName reports whether a text can be written without quotes.
func IsName(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return strings.TrimFunc(text, InName) == "" && text != "" && !unicode.IsDigit(first)
}
