package workshop

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/cmd/internal/convert"
	"github.com/houserule-dev/houserule/cmd/internal/fence"
	"github.com/houserule-dev/houserule/cmd/internal/pages"
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/words"
)

// download sends the draft: alone if it needs only what comes with the program, and otherwise first in a zip of all it needs.
func (b *bench) download(*http.Request) (pages.Answer, error) {
	if _, err := b.rules(); err != nil {
		return pages.Download(b.name, b.Text), nil //nolint:nilerr // a draft with mistakes is still the GM's to keep
	}
	loader := b.loader()
	loader.Tests = true
	if _, err := loader.Load(b.path); err != nil { // it uses something of the other house rules in force
		b.extend(b.sources()...)
	}
	failure := b.tidy()
	alone, err := loader.Load(b.path)
	if failure != nil || err != nil {
		return pages.Answer{}, cmp.Or(failure, err)
	}
	_, loaded := alone.Source()
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(loaded.Files)), b.isOwn)
	if len(others) == 0 {
		return pages.Download(b.name, b.Text), nil
	}
	packed, err := zipped(alone, append([]string{b.path}, others...))
	return pages.Download(strings.TrimSuffix(b.name, ".hcl")+".zip", packed), err
}

// zipped packs some files of a ruleset, by their paths from the nearest folder that holds them all.
func zipped(rules *lang.Ruleset, paths []string) (string, error) {
	root := filepath.Dir(fence.Absolute(paths[0]))
	for _, file := range paths {
		for !strings.HasPrefix(fence.Absolute(file), root+string(filepath.Separator)) && root != filepath.Dir(root) {
			root = filepath.Dir(root)
		}
	}
	var packed strings.Builder
	archive := zip.NewWriter(&packed)
	for _, file := range paths {
		within, _ := filepath.Rel(root, fence.Absolute(file)) // the root holds them all
		entry, err := archive.Create(filepath.ToSlash(within))
		if err != nil {
			return "", err
		}
		_, _ = io.WriteString(entry, textIn(rules, file)) // Close has any error
	}
	err := archive.Close()
	return packed.String(), err
}

// unpacked gives the rule files of an upload by their names, of which the first is the house rule.
func unpacked(r *http.Request) (first string, texts map[string]string, err error) {
	file, header, err := r.FormFile("upload")
	if err != nil {
		return "", nil, errors.New("choose a .hcl or .zip file first")
	}
	defer file.Close()
	unfit := fmt.Errorf("%s is not a house rule that can be read; upload the .hcl or .zip that a workshop gives", words.Quote(header.Filename))
	texts, room := map[string]string{}, int64(words.MaxFile)
	take := func(name string, from io.Reader) error {
		data, err := io.ReadAll(io.LimitReader(from, room+1))
		room -= int64(len(data))
		if err != nil || room < 0 || !filepath.IsLocal(name) || first == "" && !lang.IsRuleFile(data) {
			return unfit
		}
		first = cmp.Or(first, path.Clean(name))
		texts[path.Clean(name)], err = words.Decode(data)
		return err
	}
	archive, err := zip.NewReader(file, header.Size)
	if err != nil {
		err = take(strings.TrimSuffix(filepath.Base(header.Filename), ".txt"), io.NewSectionReader(file, 0, header.Size))
		return first, texts, err
	}
	err = unfit // unless it holds a rule file
	for _, entry := range archive.File {
		if path.Ext(entry.Name) != ".hcl" || strings.HasPrefix(path.Base(entry.Name), ".") {
			continue
		}
		var contents io.ReadCloser
		contents, err = entry.Open()
		if err == nil {
			err = errors.Join(take(entry.Name, contents), contents.Close())
		}
		if err != nil {
			break
		}
	}
	return first, texts, err
}

// upload makes a draft of a rule file or of a download's zip, under a name that nothing has. It keeps its tests and
// chapters beside it, and what it extends in a folder of its own.
func (s *Workshop) upload(r *http.Request) (pages.Answer, error) {
	first, texts, err := unpacked(r)
	if err != nil {
		return pages.Answer{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	given := strings.TrimSuffix(first, ".hcl")
	stem := convert.LabelFor(strings.TrimSuffix(path.Base(given), "_test"))
	for n, wanted := 2, stem; s.isTaken(stem); n++ {
		stem = fmt.Sprint(wanted, "_", n)
	}
	b, err := s.open(stem+".hcl", &memo{})
	if err != nil {
		return pages.Answer{}, err
	}
	b.Text, b.Beside = texts[first], map[string]string{}
	for name, text := range texts {
		if rest, ok := strings.CutPrefix(name, given); ok && (rest == "_test.hcl" || strings.HasPrefix(rest, "/")) {
			b.Beside[stem+rest] = text
		} else if name != first {
			b.Beside[stem+"_needs/"+name] = text
		}
	}
	if len(b.Beside) > 0 {
		bases, _ := b.items("extends") // if it has mistakes, the page shows them
		for _, base := range slices.Backward(bases) {
			name := path.Join(path.Dir(first), b.nameIn(base))
			have, _ := s.readText(filepath.Join(s.Fence.Folder, b.nameIn(base))) // the table may have the same already
			if texts[name] != "" && texts[name] != have {
				b.splice(base.Range().Start.Byte, base.Range().End.Byte, convert.Quote(stem+"_needs/"+name))
			}
		}
	}
	if err = b.save(); err != nil {
		return pages.Answer{}, err
	}
	return b.state()
}

func (s *Workshop) isTaken(stem string) bool {
	return slices.ContainsFunc([]string{stem + ".hcl", "." + stem + ".hcl" + draftEnding, stem + "_test.hcl", stem, stem + "_needs"}, func(name string) bool {
		_, err := os.Lstat(filepath.Join(s.Fence.Folder, name))
		return err == nil
	})
}
