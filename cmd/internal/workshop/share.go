package workshop

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"mime"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/cmd/internal/convert"
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/words"
)

// download sends the draft: alone if it needs only what comes with the program, and otherwise first in a zip of all it needs.
func (s *Workshop) download(w http.ResponseWriter, r *http.Request) {
	var name string
	var data []byte
	err := s.withBench(r, func(b *bench) (err error) {
		name, data, err = b.bundle()
		return err
	})
	if err != nil {
		writeHTML(w, "", err)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	_, _ = w.Write(data) // if this fails, nobody is listening
}

func (b *bench) bundle() (name string, data []byte, err error) {
	_, err = b.rules()
	if err != nil {
		return b.name, []byte(b.Text), nil //nolint:nilerr // a draft with mistakes is still the GM's to keep
	}
	loader := b.loader()
	loader.Tests = true
	alone, err := loader.Load(b.path)
	if err != nil { // it uses something of the other house rules in force
		err = errors.Join(b.extend(b.sources()...), b.tidy())
		if err == nil {
			alone, err = loader.Load(b.path)
		}
	}
	if err != nil {
		return "", nil, err
	}
	_, loaded := alone.Source()
	if len(loaded.Files) == 1 {
		err = b.tidy()
		return b.name, []byte(b.Text), err
	}
	root, paths := absolute(b.host.Folder), slices.Sorted(maps.Keys(loaded.Files))
	paths = append([]string{b.path}, slices.DeleteFunc(paths, b.isOwn)...)
	for _, file := range paths {
		for !strings.HasPrefix(absolute(file), root+string(filepath.Separator)) && root != filepath.Dir(root) {
			root = filepath.Dir(root)
		}
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, file := range paths {
		within, _ := filepath.Rel(root, absolute(file)) // the root holds them all
		entry, err := archive.Create(filepath.ToSlash(within))
		if err != nil {
			return "", nil, err
		}
		_, _ = io.WriteString(entry, textIn(alone, file)) // Close has any error
	}
	err = archive.Close()
	return strings.TrimSuffix(b.name, ".hcl") + ".zip", packed.Bytes(), err
}

// upload makes a draft of a rule file or of a download's zip, under a name that nothing has.
func (s *Workshop) upload(w http.ResponseWriter, r *http.Request) {
	var now state
	names, texts, err := unpacked(r)
	if err == nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		now, err = s.receive(names[0], texts)
	}
	writeJSON(w, now, err)
}

// unpacked gives the rule files of an upload, of which the first is the house rule.
func unpacked(r *http.Request) (names []string, texts map[string]string, err error) {
	file, header, err := r.FormFile("upload")
	if err != nil {
		return nil, nil, errors.New("that did not arrive whole; a rule file can have up to 8 MiB")
	}
	defer file.Close()
	texts, room := map[string]string{}, int64(words.MaxFile)
	take := func(name string, from io.Reader) error {
		data, err := io.ReadAll(io.LimitReader(from, room+1))
		room -= int64(len(data))
		if err != nil || room < 0 || !filepath.IsLocal(name) || len(names) == 0 && !lang.IsRuleFile(data) {
			return fmt.Errorf("%s is not a house rule that can be read; upload the .hcl or .zip that a workshop gives", words.Quote(header.Filename))
		}
		names = append(names, path.Clean(name))
		texts[path.Clean(name)], err = words.Decode(data)
		return err
	}
	archive, err := zip.NewReader(file, header.Size)
	if err != nil {
		err = take(strings.TrimSuffix(filepath.Base(header.Filename), ".txt"), io.NewSectionReader(file, 0, header.Size))
		return names, texts, err
	}
	for _, entry := range archive.File {
		if path.Ext(entry.Name) != ".hcl" || strings.HasPrefix(path.Base(entry.Name), ".") {
			continue
		}
		contents, err := entry.Open()
		if err == nil {
			err = errors.Join(take(entry.Name, contents), contents.Close())
		}
		if err != nil {
			return nil, nil, err
		}
	}
	if names == nil {
		return nil, nil, fmt.Errorf("%s holds no rule file", words.Quote(header.Filename))
	}
	return names, texts, nil
}

// receive keeps an upload's tests and chapters beside it, and what it extends in a folder of its own.
func (s *Workshop) receive(first string, texts map[string]string) (state, error) {
	given := strings.TrimSuffix(first, ".hcl")
	stem := convert.LabelFor(strings.TrimSuffix(path.Base(given), "_test"))
	for n, wanted := 2, stem; s.isTaken(stem); n++ {
		stem = fmt.Sprint(wanted, "_", n)
	}
	b, err := s.open(stem + ".hcl")
	if err != nil {
		return state{}, err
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
		_, bases, _ := b.items("extends") // if it has mistakes, the page shows them
		for _, base := range slices.Backward(bases) {
			name := path.Join(path.Dir(first), b.textOf(base))
			have, _ := s.readText(filepath.Join(s.host.Folder, b.textOf(base))) // the table may have the same already
			if texts[name] != "" && texts[name] != have {
				b.splice(base.Range().Start.Byte, base.Range().End.Byte, convert.Quote(stem+"_needs/"+name))
			}
		}
	}
	err = b.save()
	if err != nil {
		return state{}, err
	}
	return b.state()
}

func (s *Workshop) isTaken(stem string) bool {
	return slices.ContainsFunc([]string{stem + ".hcl", "." + stem + ".hcl" + draftEnding, stem + "_test.hcl", stem, stem + "_needs"}, func(name string) bool {
		_, err := os.Lstat(filepath.Join(s.host.Folder, name))
		return err == nil
	})
}
