package runtime_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/houserule-dev/houserule/runtime"
)

const roster = "name,hp,magic_evade,undead,items\nZoë,12/30,4,,\"2 potion, ether\"\n\"Bow, Arrow\",20,,yes,\n"

func inUTF16(text string) string {
	data := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		data = append(data, byte(unit), byte(unit>>8)) //nolint:gosec // the two halves
	}
	return string(data)
}

func TestRostersAsSpreadsheetsSaveThem(t *testing.T) {
	want := snapshot(t, newTable(t, "ffviii", "add Zoë hp 12/30 magic_evade 4", `add "Bow, Arrow" hp 20 undead`, "give 2 potion to Zoë", "give ether to Zoë"))
	tabs := "Name\tHP\tMagic Evade\tUndead\tItems\r\nZoë\t12/30\t4\tFALSE\t2 potions; ether\r\nBow, Arrow\t20\t\tTRUE\t\r\n"
	for name, text := range map[string]string{
		"plain":        roster,
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(roster, "\n", "\r\n"),
		"Windows-1252": strings.ReplaceAll(roster, "ë", "\xeb"),
		"tabs":         tabs,
		"UTF-16":       inUTF16(tabs),
		"untidy":       "sep=;\nOur party, 2nd try;;\n\n NAME ; Hp ;MagicEvade;undead;Potion;Ether;Notes;\n;;;;\nZoë ; 12/30 ;4,00;0;2;1;brave;\nBow, Arrow;20.0;;x\n;;;",
	} {
		if got := snapshot(t, newTable(t, "ffviii", "import "+file(t, t.TempDir(), "my party.csv", text))); got != want {
			t.Errorf("%s:\n%s\nwant:\n%s", name, got, want)
		}
	}
}

func TestABadRosterImportsNothing(t *testing.T) {
	table := newTable(t, "ffviii", ehlric)
	for text, message := range map[string]string{
		"name,hp\nA,5\n\nB,lots\n":      "row 4, column B (hp)",
		"name,hp\nA,30-Dec\n":           "looks like a date",
		"name;hp\nA;1.000\n":            "thousands mark",
		"name,hp\nA,5; remove Ehlric\n": "row 2, column B (hp)",
		"name,hp\nA,9/5\n":              "row 2, column B (hp)",
		"name,toughnes\nA,5\n":          "row 1, column B: no stat is called \"toughnes\"; did you mean toughness?",
		"name,hp\nA,5\nEhlric,6\n":      "row 3, column A (name): there is already",
		"name,hp\n,5\n":                 "name is missing",
		"name,hp\nA,5,6\n":              "row 2, column C",
		"name,items\nA,potoin\n":        "row 2, column B (items)",
		"name,hp\n\"A,5\nB,6\nC,7\n":    "quote",
		"name,hp\nA,5\nTotal,5\n":       "spreadsheet's sum",
		"A,5\n":                         "heading called name",
	} {
		_ = refuse(t, table, "import "+file(t, t.TempDir(), "r.csv", text), message)
	}
}

func TestAnImportIsOneStep(t *testing.T) {
	dir := t.TempDir()
	file(t, dir, "foes.csv", "name,count,template,group,initiative,conditions,host\nGuard,2,soldier,foes,12,slow,\nShiva,,,foes,,,Guard 1\n")
	file(t, dir, "scene.play", "add A\nshow\napply 1d6 to A\n")
	table := runtime.New(load(t, "ffviii"), runtime.Options{Folder: dir})
	play(t, table, "add B", "import foes.csv", "heal foes 1", "expect Guard_2.slow && Shiva.host == Guard_1", "import scene.play")
	hp := play(t, table, "eval A.hp").Text
	file(t, dir, "scene.play", "add C\nheal Nobody 1\n")
	_ = refuse(t, table, "import scene.play", "scene.play, line 2")
	play(t, table, "amend 1 add Z", "expect A.hp == "+hp, "undo 4", "expect len(everyone) == 1")
}

func TestAnImportShowsItsRollsAndThresholds(t *testing.T) {
	path := file(t, t.TempDir(), "r.csv", "name,hp\nOwl,2d6\nBat,0/4\n")
	contains(t, play(t, newTable(t, small), "dice 3 4", "import "+path).Text, "Owl  2d6 [3, 4] = 7", "Bat  threshold.falling fired")
}

func TestOrdinaryRostersAreTakenWhole(t *testing.T) {
	for text, test := range map[string]string{
		"Name,HP,Notes\nA,5,\"Big\" Al\nB,6,x\nC,7,\"q\"\nD,8,z\n": "map(everyone, .hp) == [5, 6, 7, 8]",
		"Name,HP,Notes\nA,5,\"two\nlines\"\nB,6,\n":                "map(everyone, .hp) == [5, 6]",
		"Name,Count,Template,HP\nA,-,-,5\n":                        "len(everyone) == 1 && A.hp == 5",
		"Name,HP\nA,4.0E+01\n":                                     "A.hp == 40",
	} {
		play(t, newTable(t, small), "import "+file(t, t.TempDir(), "r.csv", text), "expect "+test)
	}
}

func TestSevenThousandRowsInOneGroup(t *testing.T) {
	t.Parallel()
	var text strings.Builder
	text.WriteString("name,group\n")
	for i := range 7000 {
		fmt.Fprintf(&text, "Foot Soldier %d,army\n", i)
	}
	table := newTable(t, small, "import "+file(t, t.TempDir(), "r.csv", text.String()))
	play(t, table, "stab army for 2", "expect count(everyone, .hp == 8) == 7000")
}

func TestAnImportNamesOnlyTheThresholdsThatDidSomething(t *testing.T) {
	dir := t.TempDir()
	file(t, dir, "party.csv", "Name,HP\nAna,10\nBo,0/10\n")
	table := runtime.New(load(t, "srd5e"), runtime.Options{Folder: dir})
	reply := play(t, table, "import party.csv").Text
	if !strings.Contains(reply, "Bo  threshold.falling fired") || strings.Contains(reply, "recovering") {
		t.Error(reply)
	}
}
