package runtime_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/rulesets"
	"github.com/houserule-dev/houserule/runtime"
)

const bestiary = `Name,Size,Armor Class,Hit Points,Speed,STR,Saving Throws,Damage Resistances,Damage Immunities,Exhaustion,Conditions,Senses
Ghoul,Medium,17 (natural armor),45 (6d10+12),"40 ft., fly 60 ft.",18 (+4),"Dex +5, Con -1","cold; bludgeoning, piercing, and slashing from nonmagical attacks",fire and poison,2,N/A,darkvision
Rat,Tiny,—,1 (1d4-1),20 ft.,N/A,—,None,"bludgeoning, piercing, and slashing from nonmagical attacks that aren't silvered",0,"prone, exhaustion 1",
`

func workbook(t *testing.T, text string) string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	book := excelize.NewFile()
	for i := 0; err == nil && i < len(rows); i++ {
		err = book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &rows[i])
	}
	path := filepath.Join(t.TempDir(), "book.xlsx")
	if err != nil || book.SaveAs(path) != nil {
		t.Fatal("cannot make the workbook", err)
	}
	return path
}

func TestCellsAsStatBlocksWriteThem(t *testing.T) {
	want := snapshot(t, newTable(t, "srd5e",
		"add Ghoul ac 17 hp 45 speed 40 strength 18", "set Ghoul save dex 5", "set Ghoul save con -1", "set Ghoul resistances cold",
		"set Ghoul nonmagical resistances bludgeoning, piercing, slashing", "set Ghoul immunities fire, poison", "inflict exhaustion 2 on Ghoul",
		"add Rat hp 1 speed 20", "set Rat nonsilvered immunities bludgeoning, piercing, slashing", "inflict prone on Rat", "inflict exhaustion on Rat"))
	for _, path := range []string{file(t, t.TempDir(), "b.csv", bestiary), workbook(t, bestiary)} {
		table := newTable(t, "srd5e")
		contains(t, play(t, table, "import "+path).Text, "no use for: Size and Senses")
		if got := snapshot(t, table); got != want {
			t.Errorf("%s:\n%s\nwant:\n%s", path, got, want)
		}
	}
}

func TestDefencesInOneListAndADecimalComma(t *testing.T) {
	text := "Name;Initiative;Damage Resistances\nA;12,5;cold, bludgeoning, piercing, and slashing from nonmagical attacks not made with silvered weapons\n"
	want := newTable(t, "srd5e", "add A", "initiative A 12.5", "set A resistances cold", "set A nonsilvered resistances bludgeoning, piercing, slashing")
	if got := snapshot(t, newTable(t, "srd5e", "import "+file(t, t.TempDir(), "r.csv", text))); got != snapshot(t, want) {
		t.Errorf("got:\n%s", got)
	}
}

// The fixture is never remade: people keep the sheets that they exported.
func TestASheetOfTheFirstVersionStillOpens(t *testing.T) {
	table := newTable(t, "srd5e", "import testdata/exported_v1.csv", "expect Wolfie_1.hp == 66 && len(Wolfie_2.attacks) == 2")
	contains(t, play(t, table, "show all").Text, "prone (3 rounds)", "=SUM(A1)")
}

func TestHeadingsForTheHalvesOfAPool(t *testing.T) {
	for _, headings := range []string{"Current HP,Max HP", "Current HP,HP", "HP,Hit Points (max)", "HP (current),Maximum Hit Points"} {
		newTable(t, "srd5e", "import "+file(t, t.TempDir(), "r.csv", "Name,"+headings+"\nA,7,20\n"), "expect A.hp == 7 && A.max_hp == 20")
	}
}

func TestEveryProblemIsReportedAtOnce(t *testing.T) {
	text := "Name,HP,Sped,Exhaustion,Resistances\nA,lots,,7,\nA,5,,,fire from dragons\n"
	for _, path := range []string{file(t, t.TempDir(), "r.csv", text), workbook(t, text)} {
		err := refuse(t, newTable(t, "srd5e"), "import "+path, "5 problems")
		contains(t, err.Error(), "row 1, column C", "row 2, column B", "row 2, column D", "row 3, column A", "row 3, column E")
	}
}

func TestABadWorkbookIsRefused(t *testing.T) {
	zipped := func(content string) string {
		var data bytes.Buffer
		archive := zip.NewWriter(&data)
		part, _ := archive.Create("xl/worksheets/sheet1.xml")
		_, _ = part.Write([]byte(content))
		_ = archive.Close()
		return data.String()
	}
	for data, message := range map[string]string{
		"name\nA\n":                          "not an .xlsx workbook",
		zipped("<worksheet><sheetData><row"): "damaged",
		zipped(strings.Repeat(" ", 33<<20)):  "over the limit of 32 MiB",
	} {
		_ = refuse(t, newTable(t, "srd5e"), "import "+file(t, t.TempDir(), "r.xlsx", data), message)
	}
}

// playAtRandom types lines made of a ruleset's own names. Many are refused, which does no harm.
func playAtRandom(t *testing.T, table *runtime.Table, random *rand.Rand) {
	t.Helper()
	rules := table.Ruleset().Model()
	pick := func(from ...string) string {
		if len(from) == 0 {
			return "nothing"
		}
		return from[random.IntN(len(from))]
	}
	names := []string{"Zoë", `"=SUM(A1)"`, `"Bow, Arrow"`, "Total", `"-1"`}
	play(t, table, "add Gone")
	for _, name := range names {
		play(t, table, "add "+name)
	}
	for range 150 {
		who, other, n := pick(names...), pick(names...), fmt.Sprint(random.IntN(30))
		lasting := pick("", " for 3 rounds", " for 2 hours", " until end of scene", " until end of "+other+"'s next turn")
		item := pick(rules.Schema.Items.Names()...)
		_, _ = table.Do(t.Context(), pick(
			"add 1 Foe as "+pick(rules.TemplateNames.Names()...),
			"set "+who+" "+words.Spoken(pick(rules.Schema.Stats.Names()...))+" "+pick(n, n, other, "2d6+1", "yes", "fire, cold"),
			"apply "+n+" to "+who,
			"inflict "+pick(rules.Schema.Conditions.Names()...)+pick("", " 2", ` "a; label"`)+" on "+who+lasting,
			`inflict "Hexed, twice" on `+who+lasting,
			"give 2 "+item+" to "+who+"; equip "+item+" on "+who, "give "+n+" "+item+" to "+who,
			`give 3 "@rope" to `+who, "note on "+who+": +1,  \"odd\" | text",
			"group "+pick("party", "foes")+" "+who+" and "+other, "initiative "+who+" "+n+".5", "advance 1 round", "remove Gone",
		))
	}
}

func TestExportReadsBackToTheSameCharacters(t *testing.T) {
	t.Parallel()
	characters := func(table *runtime.Table) string {
		reply := play(t, table, "show all")
		data, err := json.MarshalIndent(reply.Characters, "", " ")
		if err != nil {
			t.Fatal(err)
		}
		return string(data) + play(t, table, "eval everyone").Text
	}
	for _, game := range rulesets.Names() {
		rules := load(t, game)
		for seed := range uint64(6) {
			options := runtime.Options{Seed: seed, Folder: t.TempDir()}
			from, to := runtime.New(rules, options), runtime.New(rules, options)
			playAtRandom(t, from, rand.New(rand.NewPCG(seed, 1))) //nolint:gosec // a seeded test
			name := []string{"t.csv", "t.xlsx"}[seed%2]
			play(t, from, "export "+name)
			play(t, to, "add Gone", "remove Gone", "import "+name)
			got, want := strings.Split(characters(to), "\n"), strings.Split(characters(from), "\n")
			for i := range want {
				if i >= len(got) || got[i] != want[i] {
					t.Fatalf("%s, seed %d: got %q, want %q", game, seed, got[max(0, i-9):min(len(got), i+1)], want[max(0, i-9):i+1])
				}
			}
		}
	}
}

func TestAnExportedSheetCanBeEdited(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "t.csv")
	newTable(t, "ffviii", "add Ada hp 20/30 strength 4 mana 3/9", "add Shiva hp 9 host Ada", "inflict slow on Ada for 3 rounds", "inflict blind on Ada",
		"give 2 potion to Ada", "give ether to Ada", "export "+path)
	data, _ := os.ReadFile(path)
	rows, _ := csv.NewReader(bytes.NewReader(data[len("\ufeff"):])).ReadAll()
	for heading, cell := range map[string]string{"name": "Eve", "hp": "35", "max hp": "40", "strength": "", "mana": "", "conditions": "slow, silence", "items": "5 potion"} {
		rows[1][slices.Index(rows[0], heading)] = cell
	}
	rows[2][slices.Index(rows[0], "hp")] = "0"
	var edited strings.Builder
	_ = csv.NewWriter(&edited).WriteAll(rows)
	table := newTable(t, "ffviii", "import "+file(t, dir, "e.csv", edited.String()),
		"expect Eve.hp == 35 && Eve.max_hp == 40 && Eve.strength == 5 && Eve.mana == 9 && Eve.slow && Eve.silence && !Eve.blind && Shiva.hp == 0")
	contains(t, play(t, table, "show Eve").Text, "3 rounds")
	play(t, table, "take 5 potion from Eve")
	_ = refuse(t, table, "take potion from Eve", "potion")
	_ = refuse(t, table, "take ether from Eve", "ether")
	_ = refuse(t, newTable(t, "ffviii"), "import "+file(t, dir, "d.csv", strings.Replace(edited.String(), "v1:e", "v1:", 1)), "not as export wrote it")
}

func TestExportKeepsFormulasAsTextAndFilesUnlessForced(t *testing.T) {
	dir := t.TempDir()
	table := newTable(t, "ffviii", `add "=SUM(A1)"`)
	path := file(t, dir, "t.csv", "mine")
	_ = refuse(t, table, "export "+path, "force export")
	_ = refuse(t, table, "force export "+filepath.Join(dir, "t.campaign"), ".csv or .xlsx")
	if data, _ := os.ReadFile(path); string(data) != "mine" {
		t.Errorf("the file is now %q", data)
	}
	play(t, table, "force export "+path, "export "+filepath.Join(dir, "t.xlsx"))
	data, _ := os.ReadFile(path)
	contains(t, string(data), "\n'=SUM(A1),")
	book, err := excelize.OpenFile(filepath.Join(dir, "t.xlsx"))
	if err != nil {
		t.Fatal(err)
	}
	formula, _ := book.GetCellFormula("Sheet1", "A2")
	if text, _ := book.GetCellValue("Sheet1", "A2"); text != "=SUM(A1)" || formula != "" {
		t.Errorf("the cell holds %q and the formula %q", text, formula)
	}
}
