package sheet_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/runtime/internal/sheet"
)

func spell(rows []sheet.Row) string {
	var out []string
	for _, row := range rows {
		out = append(out, fmt.Sprintf("%d:%s", row.Number, strings.Join(row.Cells, "|")))
	}
	return strings.Join(out, " ")
}

func TestRowsAreReadAsTheyWereMeant(t *testing.T) {
	for text, want := range map[string]string{
		"Name,HP,Notes\nA,5,\"Big\" Al\nB,6,x\nC,7,\"q\"\nD,8,z": `1:Name|HP|Notes 2:A|5|"Big" Al 3:B|6|x 4:C|7|q 5:D|8|z`,
		"Name,HP,Notes\n\"Big, bad\" Al,5,says \"hi\"\n":         `1:Name|HP|Notes 2:"Big, bad" Al|5|says "hi"`,
		"Name,Notes\nA,6'2\" tall\nB,5'1\"\n":                    `1:Name|Notes 2:A|6'2" tall 3:B|5'1"`,
		"Name,HP\n\"Al \"Big\" Jones\",5\n":                      `1:Name|HP 2:Al "Big" Jones|5`,
		"Name,HP\n \"A \"\"B\"\", C\" , 5\n":                     `1:Name|HP 2:A "B", C|5`,
		"Name,HP,Notes\nA,5,\"one\ntwo, three, four\"\nB,6,x\n":  "1:Name|HP|Notes 2:A|5|one two, three, four 3:B|6|x",
		"Name,Notes\nA,\"one\ntwo\"":                             "1:Name|Notes 2:A|one two",
		"Name,Notes\nA,\"one\n\"\n":                              "1:Name|Notes 2:A|one",
		"Name,HP\n\"Old\nTom\",5\n":                              "1:Name|HP 2:Old Tom|5",
		"\"Character\nName\";\"HP\"\r\n\"A, B\";\"5\"\r\n":       "1:Character Name|HP 2:A, B|5",
		"Name\tHP\tNotes\nA\t\t\"x\"\n":                          "1:Name|HP|Notes 2:A||x",
		"sep=;\n\"Our party\n\nName;HP\n;\n\n\"A\";5;\n":         "4:Name|HP 7:A|5|",
	} {
		rows, err := sheet.Rows(text)
		if got := spell(rows); err != nil || got != want {
			t.Errorf("%q:\n got %s (%v)\nwant %s", text, got, err, want)
		}
	}
}

func TestAMarkdownFenceIsNoRow(t *testing.T) {
	for text, want := range map[string]string{
		"```csv\nName,HP\nA,5\n```\n":                        "2:Name|HP 3:A|5",
		"Here:\r\n~~~\r\nName;HP\r\nA;5\r\n~~~\r\nHave fun!": "3:Name|HP 4:A|5",
		"```\nName,HP\nA,5\n```\nAnd, also:\n```\nB,6\n```":  "2:Name|HP 3:A|5 7:B|6",
		"Name,HP\nA,5\n```\nB,6\n```\nC,7":                   "1:Name|HP 2:A|5 4:B|6 6:C|7",
		"Name,Notes\nA,\"x\n```\ny\"\nB,z":                   "1:Name|Notes 2:A|x ``` y 3:B|z",
	} {
		rows, err := sheet.Rows(text)
		if got := spell(rows); err != nil || got != want {
			t.Errorf("%q:\n got %s (%v)\nwant %s", text, got, err, want)
		}
	}
}

func TestNoRowIsDroppedWithoutAWord(t *testing.T) {
	for text, want := range map[string]string{
		"Name,HP\n\"A,5\nB,6\nC,7\n":                      "row 2: a quote is opened and never closed",
		"Name,Notes\nA,\"x\ny\"\nB,\"oops":                "row 3: a quote is opened and never closed",
		"Name,HP,Notes\nA,5,\"Big\nB,6,x\nC,7,\"q\"\n":    "row 2: a quote is opened and never closed",
		"Name,HP,Notes\nA,5,\"Big\nB,6,x\nC,7,6'2\"\n":    "row 2: a quote is opened here and takes in the rows below",
		"Name,HP,Notes\nA,5,x\nB,6,\"\nC,7,\"\nD,8,z\n":   "row 3: a quote is opened here and takes in the rows below",
		"Name\n" + strings.Repeat("A\n", 100_000) + "B\n": "row 100002: that is over the limit",
		"A,5\n": "no row has a heading called name",
		"":      "no row has a heading called name",
	} {
		_, err := sheet.Rows(text)
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %s", text, err, want)
		}
	}
}

func TestWhatACSVWriterWritesIsReadBack(t *testing.T) {
	cells := []string{"", "x", `"`, `""`, `"Big" Al`, `a "b"`, "a,b;c", `",`, `;"`, "a\nb", "\"a\"\n\"b\""}
	for _, separator := range ",;\t" {
		records := [][]string{{"Name", "One", "Two"}}
		for _, one := range cells {
			for _, two := range cells {
				records = append(records, []string{"A", one, two})
			}
		}
		var text bytes.Buffer
		writer := csv.NewWriter(&text)
		writer.Comma = separator
		if err := writer.WriteAll(records); err != nil {
			t.Fatal(err)
		}
		rows, err := sheet.Rows(text.String())
		same := slices.EqualFunc(rows, records, func(row sheet.Row, record []string) bool {
			return strings.Join(row.Cells, "|") == strings.ReplaceAll(strings.Join(record, "|"), "\n", " ")
		})
		if err != nil || !same {
			t.Errorf("with %q: %v\n%s", separator, err, spell(rows))
		}
	}
}
