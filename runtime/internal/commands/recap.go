package commands

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"regexp"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/render"
)

func writeRecap(folder Folder, name, page string) error {
	path, err := folder.path(name)
	if err != nil {
		return err
	}
	if !strings.HasSuffix(strings.ToLower(name), ".md") {
		return errors.New("the recap is Markdown; give a file name that ends in .md")
	}
	old, err := words.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	text, err := updatedRecap(string(old), page)
	if err != nil {
		return fmt.Errorf("%s %w; give another name", name, err)
	}
	return disk.Write(path, []byte(text))
}

// recapEnd follows a page with its length and checksum, which later tell the GM's words from ours.
func recapEnd(page string) string {
	return fmt.Sprintf("<!-- end of the log: %d %08x -->", len(page), crc32.ChecksumIEEE([]byte(page)))
}

var recapEndLine = regexp.MustCompile(`(?m)^\r?\n?(<!-- end of the log: (\d+) [0-9a-f]{8} -->)`)

// updatedRecap brings the text of a file up to a new page, keeping all that the GM has written in it.
func updatedRecap(old, page string) (string, error) {
	end := "\n" + recapEnd(page)
	if len(old) > words.MaxFile {
		return "", errors.New("is over the limit of 8 MiB, so it cannot be brought up to date")
	}
	if strings.HasPrefix(page, old) { // a new file, or an untouched recap from before they had an end line
		return page + end + "\n", nil
	}
	at := recapEndLine.FindStringSubmatchIndex(old)
	if at == nil && strings.Contains(old, render.RecapTitle) {
		return "", errors.New("holds text that is not in this log, which would be lost")
	}
	if at == nil {
		return "", errors.New("already exists and is not a recap")
	}
	above, oldEnd, below := old[:at[0]], old[at[2]:at[3]], old[at[1]:]
	length, _ := strconv.Atoi(old[at[4]:at[5]]) // if it is out of range, it fits no page
	switch {
	case length <= len(page) && recapEnd(page[:length]) == oldEnd: // the log has only grown
		return above + page[length:] + end + below, nil
	case length <= len(above) && recapEnd(above[len(above)-length:]) == oldEnd: // the old page is untouched
		return above[:len(above)-length] + page + end + below, nil
	}
	return "", errors.New("has been edited, and the log is no longer the one in it, so your words would be lost")
}
