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
	"unicode/utf16"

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

func TestAPartysSheetImportsAndUpdates(t *testing.T) {
	folder := t.TempDir()
	table := newTable(t, "srd5e")
	reply := play(t, table, "import "+file(t, folder, "party.csv", `Name,Class & Level,HP,AC,Weapon,To Hit,Damage,Gear
Oda,Fighter (Champion) 5,44,19,Longbow,+7,1d8+4 piercing,"2 potions of healing, rope (50 ft)"
Wick,Wizard 4,22,12,,,,
Ash,Fighter 3/Rogue 2,38,16,,,,
`))
	contains(t, reply.Text, "came in as things: rope (50 ft)")
	contains(t, reply.Text, "lack the class of Ash")
	play(t, table, "expect Oda.level == 5 and Oda.ac == 19 and Oda.features.extra_attack and Oda.attacks[0].to_hit == 7 and Oda.attacks[0].ranged")
	play(t, table, "expect Ash.level == 5 and Ash.hp == 38 and Wick.max_slots.third == 0")
	play(t, table, "apply 10 to Oda")
	play(t, table, "apply 3 to Ash")

	later := file(t, folder, "later.csv", "Name,Class,Level,HP,Gear,XP\nOda,Fighter,6,52,potion,\"14,000\"\nWick,Wizard,5,20/27,\nVex,Rogue,5,33,\n")
	play(t, table, "import "+later+" to update")
	play(t, table, "expect Oda.max_hp == 52 and Oda.hp == 42 and Oda.xp == 14000 and Oda.ac == 19 and carried(Oda, 'potion_of_healing') == 1")
	play(t, table, "expect Wick.hp == 20 and Wick.max_hp == 27 and Wick.max_slots.third == 2 and Ash.hp == 35 and Vex.features.sneak_attack")
	play(t, table, "undo")
	play(t, table, "expect Oda.max_hp == 44 and len(everyone) == 3")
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
	file(t, dir, "party.csv", "Name,HP,Class,Level\nAna,10,Cleric,5\nBo,0/10,,\n")
	table := runtime.New(load(t, "srd5e"), runtime.Options{Folder: dir})
	reply := play(t, table, "import party.csv").Text
	if !strings.Contains(reply, "Bo  threshold.falling fired") || strings.Count(reply, "fired") != 1 {
		t.Error(reply)
	}
}
