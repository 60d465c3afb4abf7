package runtime_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/runtime"
)

const ownGame = "testdata/wording.hcl"

var seated = map[string][]string{
	"ffviii": {
		"add Squall hp 40 mana 9 luck 3", "add Zell hp 20/30", "add 4 Galbadian Soldier hp 20", "add Ana Almasy", "add Big Poison Toad",
		"give 2 potion to Zell and Squall", "inflict slow on Zell",
	},
	"nova":   {"add Spice health 2/3 nova 1/3", "add Pirate npc"},
	"srd5e":  {"add Ana hp 9/20", "add 2 Goblin as goblin", "give potion to Ana"},
	"fate":   {"add Zird"},
	"blades": {"add Arcy stress 3"},
	ownGame:  {"add Ana grit 10/20", "add Bo", "give tonic to Ana"},
}

// sameAs checks that each everyday line does just what the plain one after its = does.
func sameAs(t *testing.T, rules, pairs string, first ...string) {
	t.Helper()
	table := newTable(t, rules, slices.Concat(seated[rules], first)...)
	outcome := func(line string) string {
		steps := table.Commands()
		text := play(t, table, line).Text + snapshot(t, table)
		if table.Commands() != steps {
			play(t, table, "undo")
		}
		return text
	}
	for pair := range strings.Lines(strings.TrimSpace(pairs)) {
		everyday, plain, _ := strings.Cut(strings.TrimSpace(pair), " = ")
		want := outcome(plain)
		for line := range strings.SplitSeq(everyday, " | ") {
			if got := outcome(line); got != want {
				t.Errorf("%s: %s is not %s:\n%.300s\nwant\n%.300s", rules, line, plain, got, want)
			}
		}
	}
}

func TestEverydayWordingInTheBuiltInGames(t *testing.T) {
	sameAs(t, "ffviii", `
		damage Zell 5 | Zell -5 | Zell - 5 | Zell −5 | hit Zell for five | dmg Zell 5 | Zell loses 5 hit points = apply 5 to Zell
		Zell -2d6+3 fire | deal 2d6+3 fire dmg to Zell | Zell takes 2d6+3 points of fire damage = apply 2d6+3 fire to Zell
		Squall hits Zell for 5 critical | Zell is hit for 5 from Squall critical = apply 5 to Zell from Squall critical
		Zell and Squall take twenty-one | Zell, Squall suffer twenty one = apply 21 to Zell and Squall
		Zell +3 | Zell +3 hp | Zell heals 3 | Squall heals Zell for three | give Zell 3 hp = heal Zell 3
		Squall -2 mp | Squall uses two mana points = set Squall mana 7
		Squall spends a luck point | Squall -1 luck = Squall spends 1 luck
		Zell falls a story | Zell fall one story = Zell falls 1 stories
		Squall strikes Zell with sword av 3 = Squall attacks Zell with sword av 3`)
	sameAs(t, "nova", `
		Spice gains a nova point | Spice +1 nova | give Spice one nova point | Spice gets 1 np = Spice gains 1 nova
		Spice spends a nova point | Spice -1 nova = Spice spends 1 nova
		Spice takes 1 damage from Pirate | Pirate hits Spice for 1 = apply 1 to Spice from Pirate
		Spice +1 | Spice regains a health level = heal Spice 1
		everyone rest | everybody rests | all take a rest = rest all`)
	sameAs(t, "srd5e", `
		damage Goblin 1 and 2 3 fire | goblins -3 fire | all the goblins take 3 fire damage = apply 3 fire to Goblin 1-2
		Ana +5 temp hp | Ana gains 5 thp = grant Ana 5 temp hp
		Ana drinks a healing potion = Ana uses potion
		Ana is blind | blind Ana = inflict blinded on Ana
		Ana gains 2 levels of exhaustion | Ana is exhausted 2 = inflict exhaustion 2 on Ana
		Ana is resistant to fire and cold = Ana resists fire, cold`)
	sameAs(t, "fate", `damage Zird 2 mental | Zird -2 mental | Zird takes two mental stress | hit Zird for 2 mental shifts = apply 2 mental to Zird`)
	sameAs(t, "blades", `
		Arcy -2 | harm Arcy 2 | Arcy suffers level 2 harm = apply 2 to Arcy
		Arcy +2 stress | Arcy marks two stress = Arcy takes 2 stress
		Arcy -2 stress = Arcy clears 2 stress`)
}

func TestEverydayWordingOfTheBuiltInCommands(t *testing.T) {
	sameAs(t, "ffviii", `
		Zell is blind for 3 rounds | blind Zell for three rounds | Zell +blind 3 rounds | make Zell blinded for 3 rounds = inflict blind on Zell for 3 rounds
		Zell is no longer slow | Zell isn't slowed anymore | Zell -slow | cure Zell of slow | remove slow from Zell = clear slow from Zell
		Zell and Squall are asleep = inflict sleep on Zell and Squall
		give Zell 3 potions | give three potions to Zell | Zell finds 3 potions | Zell +3 potions = give 3 potion to Zell
		give Zell a potion | Zell picks up a potion | Zell +potion = give potion to Zell
		Zell drops 2 potions | Zell -2 potions = take 2 potion from Zell
		Zell drinks a potion | Zell use potion = Zell uses potion
		set Zell hp to 5 | set Zell's hp to five | set the hp of Zell to 5 = set Zell hp 5
		status | show status = show
		status of Zell | look at Zell = show Zell
		start combat | begin the battle | combat starts = start fight
		two hours pass | wait two hours = wait 2 hours
		init Gal 1, 2 and 4 12, Zell 3 = initiative Galbadian Soldier 1-2, Galbadian Soldier 4 12, Zell 3`)
}

func TestAnAuthorsGameGetsTheShapesFromAliases(t *testing.T) {
	sameAs(t, ownGame, `
		zap Ana 3 | harm Ana for 3 | Ana -3 | Ana suffers three harm | Ana is zapped for 3 | zap 3 on Ana = deal 3 to Ana
		Bo zaps Ana for 3 doubled | Ana -3 doubled by Bo = deal 3 to Ana by Bo doubled
		Ana +1 grit | patch up Ana 1 grit | mend Ana by 1 grit point | Ana regains a grit point | Bo mends Ana 1 grit = Ana regains 1 grit
		Ana is groggy = inflict dazed on Ana
		Ana drinks a tonic = Ana uses tonic`)
	table := newTable(t, ownGame, seated[ownGame]...)
	_ = refuse(t, table, "Ana feels 2 grit", "this could mean")
	_ = refuse(t, table, "charge Ana 2 grit", "")
	_ = refuse(t, table, "Ana zaps 3", "")
}

func TestPartsOfNames(t *testing.T) {
	sameAs(t, "ffviii", `
		Soldier 2 -1 | Gal 2 -1 | sol two -1 | Gal Sol 2 -1 | the soldier 2 -1 | apply 1 to Soldier #2 = apply 1 to Galbadian Soldier 2
		Gal 1, 2 and 4 -1 | Soldier 1-2, 4 -1 | Gal * but Soldier 3 -1 = apply 1 to Galbadian Soldier 1-2 and Galbadian Soldier 4
		Soldier * -1 | all soldiers -1 | all except Squall, Zell, Almasy and Toad -1 = apply 1 to Galbadian Soldier *`)
	table := newTable(t, "ffviii", "add Soldier", "add Solomon", "add 10 Elite Soldier", "add Rat King", "add Pack Rat")
	play(t, table, "add three wolves", "all the wolves -4", "expect wolves_1.hp == 21 && wolves_3.hp == 21")
	play(t, table, "Soldier -1", "Soldier 1 -2", "Rat -3")
	play(t, table, "expect Soldier.hp == 24 && Elite_Soldier_1.hp == 23 && Elite_Soldier_10.hp == 25 && Rat_King.hp == 22 && Pack_Rat.hp == 25")
}

func TestASentenceWithNoSubjectIsAboutWhoeverIsActing(t *testing.T) {
	sameAs(t, "ffviii", `
		attack Soldier 2 with sword av 3 = Squall attacks Galbadian Soldier 2 with sword av 3
		drink a potion | use potion | uses potion = Squall uses potion
		uses potion on Zell = Squall uses potion on Zell
		roll 12 against 15 = Squall rolls 12 against 15
		end turn = next
		end combat | the fight is over = end fight`, "start fight")
	table := newTable(t, "ffviii", "add Ana", "add Bo", "give potion to Ana")
	_ = refuse(t, table, "take 5 damage", "nobody's turn")
	play(t, table, "start fight", "repeat 3 times take 5; next", "expect Ana.hp == 15 && Bo.hp == 20")
}

func TestOldLinesKeepTheirMeaning(t *testing.T) {
	table := newTable(t, "ffviii", "add Ana", "give potion to Ana", "start fight", "use potion on Ana")
	if reply := play(t, table, "roll 12"); strings.TrimSpace(reply.Text) != "12" {
		t.Errorf("roll 12 gave %s", reply.Text)
	}
	contains(t, play(t, table, "show Ana").Text, "potion")
	for _, name := range []string{
		"One Eye", "Ten Bears", "seven of nine", "Robot X9", "Malcolm X", "Big Health", "Man with No Name", "Squire to Ana", "Ana (2)", "Ana (3)", "Unit 7",
	} {
		play(t, table, "add "+name+" hp 7", `show "`+name+`"`)
	}
	fate := newTable(t, "fate", "add Zird", "add Captain Blood", "apply 2 to Zird", "choose mild Out for Blood")
	contains(t, play(t, fate, "show Zird").Text, "Out for Blood")
}

func TestAddInEverydayWording(t *testing.T) {
	sameAs(t, "ffviii", `
		add Kiros with 28 hp and five str | add Kiros 28 hp 5 strength | add Kiros with hp 28, str 5 | add Kiros hp:28 str=5 | add Kiros (28hp, 5 str) = add Kiros hp 28 strength 5
		add Kiros health 28 | add Kiros at 28 health = add Kiros hp 28
		add Wolf x3 hp 5 | add 3x Wolf hp 5 | add Wolf x 3 hp 5 | add 3 x Wolf hp 5 | add Wolf (×3) hp 5 | add three Wolf with 5 hp = add 3 Wolf hp 5
		add three wolves = add 3 wolves
		add Grunt as soldier x2 = add 2 Grunt as soldier
		add Soldier X2 = add 2 Soldier
		add a wolf = add wolf`)
}

func TestADoubtfulLineChangesNothing(t *testing.T) {
	table := newTable(t, "ffviii", seated["ffviii"]...)
	for line, message := range map[string]string{
		"Zell hits 5":           "",
		"Zell deals 5 damage":   "",
		"Zell takes a critical": "",
		"Zell -5 -3":            "write the total",
		"damage Zell -5":        "negative",
		"damage Soldier 1":      "something is missing",
		"damage Soldier 9 3":    "no character named Soldier 9",
		"Gal 1, 9 -3":           "no character named Gal 9",
		"Soldier -3":            "could be Galbadian Soldier 1",
		"all but all -3":        "leaves nobody",
		"give banjo to Zell":    "no item called banjo",
		"give a potion":         "",
		"give Gal 2 potions":    "how many",
		"remove poison":         "",
		"Zell is blnd":          "did you mean blind?",
		"add Wolf (3)":          "looks like a count",
		"add Wolf*3":            "looks like a count",
		"add Wolf 1-3":          "looks like a count",
		"add three wolf":        "looks like a count",
		"add a pair of wolves":  "looks like a count",
		"add 2 more wolves":     "looks like a count",
		"add Wolf hp 20 x3":     "put the count first",
		"add 2 Wolf x3":         "given twice",
		"add 3 potions to Zell": "brings in a new character",
		"add 5 damage to zell":  "brings in a new character",
		"add zell poison":       "brings in a new character",
		"add 5 hp to Zell":      "brings in a new character",
		"add Ward to the fight": "brings in a new character",
		"add a man named Ward":  "write add NAME",
		"add Ward with 28 hpp":  "did you mean hp?",
	} {
		_ = refuse(t, table, line, message)
	}
}

func TestEverydayWordingCompletes(t *testing.T) {
	table := newTable(t, "ffviii", "add Zell", "add 2 Galbadian Soldier", "start fight")
	for line, want := range map[string][]string{
		"dama":                 {"damage "},
		"damage Z":             {"damage Zell "},
		"apply 5 to Sol":       {"apply 5 to Soldier 1 ", "apply 5 to Soldier 2 "},
		"apply 5 to Gal ":      {"apply 5 to Gal 1 ", "apply 5 to Gal 2 "},
		"apply 5 to all but Z": {"apply 5 to all but Zell "},
		"Zell is bers":         {"Zell is berserk "},
		"attack Z":             {"attack Zell "},
	} {
		if got := table.Complete(line); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestAPlusThatCouldSetOrAddOffersBoth(t *testing.T) {
	table := newTable(t, "ffviii", "add Ana hp 12/30 toughness 2", "add Bo hp 3/9", "initiative Ana 10")
	for line, want := range map[string][]string{
		"set Ana hp +5":                {"set Ana hp 17", "set Ana hp 5"},
		"set Ana toughness to +3":      {"set Ana toughness 3", "set Ana toughness 5"},
		"set all hp +1d4; Ana takes 1": {"set Ana hp 12+1d4; set Bo hp 3+1d4; Ana takes 1", "set Ana hp 1d4; set Bo hp 1d4; Ana takes 1"},
		"initiative Bo +1, Ana +4":     {"initiative Bo +1, Ana 14", "initiative Bo +1, Ana 4"},
		"option death_at +5":           {"option death_at -15", "option death_at 5"},
	} {
		if got := runtime.Suggestions(refuse(t, table, line, "could set the value or add")); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
	play(t, table, "set Bo toughness +3", "expect Bo.toughness == 3")
}

func TestARollIsNotTakenForHarm(t *testing.T) {
	table := newTable(t, ownGame, seated[ownGame]...)
	for _, line := range []string{"Bo zaps Ana +7", "zap Ana +1d4", "Bo zaps Ana d20+5"} {
		_ = refuse(t, table, line, "looks like a roll")
	}
	play(t, table, "Bo zaps Ana for d20", "zap Ana 1d4")
}

func TestSeveralSubjectsActOneAfterAnother(t *testing.T) {
	sameAs(t, "ffviii", `
		Soldier 1 and 2 hit Zell with sword = Soldier 1 hits Zell with sword; Soldier 2 hits Zell with sword
		Squall and Zell drink a potion = Squall uses potion; Zell uses potion`)
	table := newTable(t, "ffviii", seated["ffviii"]...)
	_ = refuse(t, table, "Squall and Ana Almasy use a potion", "")
	_ = refuse(t, table, "apply 5 to Zell from Squall and Ana Almasy", "only one character")
}

func TestWhyExplainsAnyStep(t *testing.T) {
	table := newTable(t, "ffviii", "add Ana toughness 2", "apply 9 to Ana", "note a lull", "heal Ana 1", "amend 2 apply 7 to Ana", "heal Ana 2")
	contains(t, play(t, table, "why 2").Text, "7 physical − 2 Toughness")
	contains(t, play(t, table, "why 3").Text, "heal Ana 1")
	for _, line := range []string{"why 0", "why 5", "why 1d4"} {
		_ = refuse(t, table, line, "no command numbered")
	}
}
