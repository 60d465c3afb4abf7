package command

import (
	"strings"
	"sync"
	"unicode"

	"github.com/houserule-dev/houserule/lang/formula"
)

// A Verb is a built-in command that is a sentence.
type Verb string

// The verbs.
const (
	Add        Verb = "add"
	Remove     Verb = "remove"
	Rename     Verb = "rename"
	MakeGroup  Verb = "group"
	Ungroup    Verb = "ungroup"
	Import     Verb = "import"
	Export     Verb = "export"
	Set        Verb = "set"
	Gain       Verb = "gains"
	Lose       Verb = "loses"
	Spend      Verb = "spends"
	Inflict    Verb = "inflict"
	Clear      Verb = "clear"
	Give       Verb = "give"
	Take       Verb = "take"
	Use        Verb = "use"
	Equip      Verb = "equips"
	Unequip    Verb = "unequips"
	Initiative Verb = "initiative"
	StartFight Verb = "start fight"
	Join       Verb = "joins"
	Leave      Verb = "leaves"
	NextTurn   Verb = "next turn"
	NextRound  Verb = "next round"
	EndFight   Verb = "end fight"
	EndScene   Verb = "end scene"
	EndSession Verb = "end session"
	Wait       Verb = "wait"
	Choose     Verb = "choose"
	Roll       Verb = "roll"
	Dice       Verb = "dice"
	Show       Verb = "show"
	Why        Verb = "why"
	Log        Verb = "log"
	Help       Verb = "help"
	Undo       Verb = "undo"
	Redo       Verb = "redo"
	Rules      Verb = "rules"
	Reload     Verb = "reload"
	Option     Verb = "option"
	Save       Verb = "save"
	Quit       Verb = "quit"

	Grant          Verb = "grant"
	Revoke         Verb = "revoke"
	UseFeature     Verb = "uses"
	SetUses        Verb = "set uses"
	RemoveDefeated Verb = "remove defeated"
	ClearNotes     Verb = "clear notes"
	Hide           Verb = "hide"
	Reveal         Verb = "reveal"
	HandOver       Verb = "gives"
	Move           Verb = "move"
	Delay          Verb = "delays"
	Time           Verb = "time"
	PlayTurn       Verb = "play turn"
	PlayOut        Verb = "play out"
	Simulate       Verb = "simulate"
)

// A Builtin describes a built-in command. This table is the one source of binding, help and completion.
type Builtin struct {
	Topic   string
	Verb    Verb
	Form    Form   // for a command that is a production of the grammar and has no Verb
	Phrases string // separated by " | "
	Doc     string
}

// Name is the command's own words, without what it is given.
func (b Builtin) Name() string {
	if b.Verb != "" {
		return string(b.Verb)
	}
	return strings.TrimRight(b.Phrases[:strings.IndexFunc(b.Phrases, unicode.IsUpper)], ` "`)
}

// Builtins lists the built-in commands in the order of help.
var Builtins = []Builtin{
	{"Characters", Add, Plain, "add {name} | secretly add {name} | for the party add {name} | secretly for the party add {name}", `Bring in a character: add [N] NAME [as TEMPLATE] [STAT VALUE | FLAG]…. For a pool, 30 sets both halves and 12/30 each. With a count, the names are numbered. Added secretly, they are hidden from the players.`},
	{"Characters", Remove, Plain, "remove {who}", "Take characters off the table."},
	{"Characters", RemoveDefeated, Plain, "remove defeated", "Take everyone who is defeated off the table, but for the group called party."},
	{"Characters", Rename, Plain, "rename {one} to {name}", "Give a character another name."},
	{"Characters", MakeGroup, Plain, "group {title} {who}", "Give several characters one name, to use wherever WHO goes."},
	{"Characters", Ungroup, Plain, "ungroup {name}", "Forget a group; its characters stay."},
	{"Characters", Import, Plain, "import {file} | secretly import {file} | for the party import {file} | secretly for the party import {file}", "Add a roster from a .csv or .xlsx file, or play a .play script, as one step. With to update after the file, rows change those of their names who are at the table."},
	{"Characters", Export, Plain, "export {file}", "Write the characters to a .csv or .xlsx file that import reads back. With export WHO to FILE it has only those, and none of your notes. Only force export replaces a file."},
	{"Characters", Set, Plain, "set {who} {stat} [to] {value} | set [shared] {shared_stat} [to] {value}", "Set a stat directly. No action runs, but limits apply and thresholds fire."},
	{"Characters", Gain, Plain, "{who} gains {n} {kept_stat}", "Add to a stat that no rule changes, or that is marked manual."},
	{"Characters", Lose, Plain, "{who} loses {n} {kept_stat}", "Take from a stat that no rule changes, or that is marked manual."},
	{"Characters", Spend, Plain, "{who} spends {n} {kept_stat}", "As loses, but refused if they have too little."},
	{"Characters", Inflict, Plain, "inflict {condition} [{level}] [{label}] on {who} [[for] {duration}] [with {details}]", "Put a condition on: for a time, until start or end of WHO's next turn, until end of turn, round, fight or scene, or until it is cleared. A new name in quotes makes a marker, which has no rules."},
	{"Characters", Clear, Plain, "clear {condition} [{label}] from {who} [with {details}] | clear copy {n} of {condition} from {one}", "Take a condition off: every copy, only those with that label and those details, or the Nth that show lists."},
	{"Characters", ClearNotes, Plain, "clear notes from {who} | clear note {n} from {who}", "Erase what note on WHO: TEXT wrote."},
	{"Characters", Hide, Plain, "hide {who} [from the players]", "Keep characters out of the players' view in the browser."},
	{"Characters", Reveal, Plain, "reveal {who} [to the players] | reveal {sight} of {who} [to the players]", "Let the players see characters: the group called party with its numbers, and others with a word for their health. Reveal name, health or numbers of WHO to show just that much."},
	{"Features", Grant, Plain, "grant {feature} to {who} [with {details}]", "Give a feature, with all its uses. After with come its params, or uses N for another number of uses."},
	{"Features", SetUses, Plain, "set {who} {feature} uses [left] [to] {n}", "Say how many uses of a feature are left."},
	{"Features", Revoke, Plain, "revoke {feature} from {who}", "Take a feature away."},
	{"Features", UseFeature, Plain, "{one} uses {feature} [on {who}] [with {details}]", "Use a feature, on its bearer unless you say otherwise. That spends one of its uses."},
	{"Items", Give, Plain, "give [{n}] {item} to {who}", "Put items into an inventory. A new name in quotes makes a thing, which is only counted."},
	{"Items", Take, Plain, "take [{n}] {item} from {who}", "Take items out of an inventory."},
	{"Items", HandOver, Plain, "{one} gives [{n}] {item} to {who}", "Move items from one inventory to another."},
	{"Items", Use, Plain, "use {item} on {who} [with {details}] | {one} uses {item} [on {who}] [with {details}]", "Use an item. When someone uses it, it comes out of their inventory, and goes on them unless you say otherwise."},
	{"Items", Equip, Plain, "{who} equips {item}", "Wear an item from the inventory."},
	{"Items", Unequip, Plain, "{who} unequips {item}", "Stop wearing an item."},
	{"Time", Initiative, Plain, "initiative {scores}", "Set the turn order, highest first, before or during a fight: initiative Ana 17, Wolf * 12. Decimals break ties."},
	{"Time", StartFight, Plain, "start fight [with {who}]", "Begin round 1, with everyone or only some."},
	{"Time", Join, Plain, "{who} joins [at {n}]", "Enter the fight, at an initiative if you give one."},
	{"Time", Leave, Plain, "{who} leaves", "Leave the fight."},
	{"Time", Move, Plain, "move {one} before {later} | move {one} after {earlier}", "Give a fighter a new place in the order, which lasts."},
	{"Time", Delay, Plain, "{one} delays until after {earlier}", "Break off a turn, to go on with it later. The new place lasts."},
	{"Time", NextTurn, Plain, "next turn | next", "End this turn and begin the next."},
	{"Time", NextRound, Plain, "next round", "Play out the round's remaining turns and begin the next round."},
	{"Time", EndFight, Plain, "end fight", "End the fight, and the scene with it."},
	{"Time", EndScene, Plain, "end scene", "End the scene."},
	{"Time", EndSession, Plain, "end session", "End the scene and the game session."},
	{"Time", Wait, Plain, "wait [for] {duration}", "Let game time pass for everyone: wait 1 hour 30 minutes."},
	{"Time", Time, Plain, "time", "Show how much game time has passed."},
	{"Play", Choose, Plain, "choose {answer}", "Answer the oldest open question, or with choose ANSWER for WHO, the oldest of one character."},
	{"Play", PlayTurn, Plain, "play turn [against {foes}]", "Play this turn by the rules' tactics, and begin the next. Unless you name the foes, the sides are the group called party and everyone else."},
	{"Play", PlayOut, Plain, "play out {who} against {foes}", "Start a fight between two sides, or go on with this one, and play tactics until a side is defeated, as one step."},
	{"Play", Roll, Plain, "roll {n}", "Roll dice: NdS, d%, dF, kh kl dh dl to keep or drop, ro rr to reroll, mi ma for limits, ! to explode, >=8 to count, adv or dis, [labels], + - * / and brackets."},
	{"Play", Dice, Plain, "dice [{faces}]", "Give the faces of real dice for the next rolls to use, in order. Alone, it forgets them."},
	{"Play", "", Repeat, "repeat N times COMMAND | repeat COMMAND until TEST", "Play commands again and again, as one step. Separate several with semicolons."},
	{"Looking", Show, Plain, "show [{who}]", "Show the table, or a character's sheet."},
	{"Looking", Why, Plain, "why [{n}]", "Show the rules behind the last change, or behind command N of the log, and where each is written."},
	{"Looking", Log, Plain, "log [{n}] | log to {file}", "List the numbered commands, or the last N, or write them all to a Markdown file."},
	{"Looking", "", Eval, "eval EXPRESSION", "Work out an expression. A character is its name, with _ for spaces and punctuation."},
	{"Looking", "", Expect, "expect TEST", "Fail unless a test is true."},
	{"Looking", "", Refused, "expect refused COMMAND", "Fail unless the rules refuse a command."},
	{"Looking", "", Said, `expect said "TEXT"`, "Fail unless the reply to the last change holds this text, in any letter case."},
	{"Looking", "", Odds, "odds of EXPRESSION after COMMAND | odds of DICE", "Give the chance of each outcome, or of each total of a roll, changing nothing. Separate several commands with semicolons."},
	{"Looking", Simulate, Plain, "simulate {who} against {foes}", "Tell how a fight would go if tactics played it: who wins, in how many rounds, and at what cost. It changes nothing."},
	{"Looking", "", Chance, "expect RANGE from COMMAND", "Fail unless a chance is 60% to 80%, at least 60% or at most 5%: that the first side of a simulate wins, or that the test of an odds of is true."},
	{"Looking", "", WhatIf, "what if COMMAND", "Show what a command would do, changing nothing."},
	{"Looking", Help, Plain, "help [{topic}]", "List the commands, or explain a command, item, condition, stat, table or option."},
	{"Corrections", Undo, Plain, "undo [{n}]", "Take back whole commands, with their dice."},
	{"Corrections", Redo, Plain, "redo [{n}]", "Put back what undo took."},
	{"Corrections", "", Amend, "amend N COMMAND", "Replace command N of the log, and replay the later ones with the dice they rolled."},
	{"Corrections", "", Force, "force COMMAND", "Overrule the rules' refusals. The log says so."},
	{"Corrections", "", Note, "note TEXT | note on WHO: TEXT", "Write a line in the log, or on a character's sheet."},
	{"Rules and files", Rules, Plain, "rules [{name}]", "Show the rules in force, or switch to a built-in game or a rule file. Several combine: rules a.hcl and b.hcl."},
	{"Rules and files", Reload, Plain, "reload", "Read the rule files again, keeping every character."},
	{"Rules and files", Option, Plain, "option [{setting}]", "List the options, or change one: option NAME VALUE."},
	{"Rules and files", Save, Plain, "save {file}", "Keep the campaign in a named file from now on."},
	{"Rules and files", Quit, Plain, "quit | exit", "Leave."},
}

// Keywords lists the first words of the commands that the grammar reads before any phrase is tried.
func Keywords() (keywords []string) {
	for _, b := range Builtins {
		if b.Verb == "" {
			keywords = append(keywords, b.Name())
		}
	}
	return keywords
}

func usageOf(form Form) string {
	for _, b := range Builtins {
		if b.Form == form {
			return strings.ReplaceAll(b.Phrases, " | ", ", or ")
		}
	}
	return ""
}

func typed(name string, t formula.Type, mode Mode) Slot {
	return Slot{formula.Field{Name: name, Type: t}, mode}
}

func several(name string) Slot { return typed(name, formula.Of(formula.Character), Several) }
func number(name string) Slot  { return typed(name, formula.Of(formula.Number), Typed) }

// builtinSlot tells from its name what a slot of a built-in phrase takes.
func builtinSlot(name string, schema *formula.Schema) Slot {
	switch name {
	case "who", "foes":
		return several(name)
	case "one", "earlier", "later":
		return typed(name, formula.Of(formula.Character), Typed)
	case "n", "level":
		return number(name)
	case "decimal":
		return typed(name, formula.Of(formula.Fraction), Typed)
	case "duration":
		return typed(name, formula.Of(formula.Duration), Typed)
	case "stat":
		return typed(name, schema.Stats.Type(), Typed)
	case "kept_stat":
		kept := []int{}
		for i, sign := range schema.StatSigns {
			if sign.ByHand {
				kept = append(kept, i)
			}
		}
		return Slot{Field: formula.Field{Name: name, Type: schema.Stats.Type(), Among: kept}}
	case "shared_stat":
		return Slot{Field: formula.Field{Name: name, Type: schema.Stats.Type(), Among: schema.SharedStats()}}
	case "condition":
		return typed(name, schema.Conditions.Type(), Typed)
	case "item":
		return typed(name, schema.Items.Type(), Typed)
	case "feature":
		return typed(name, schema.Features.Type(), Typed)
	case "sight":
		sights := &formula.Set{Name: "thing to reveal"}
		sights.Add(formula.Member{Name: "name", Aliases: []string{"names"}})
		sights.Add(formula.Member{Name: "health"})
		sights.Add(formula.Member{Name: "numbers", Aliases: []string{"stats"}})
		return typed(name, sights.Type(), Typed)
	case "label":
		return typed(name, formula.Of(formula.Text), Label)
	case "title":
		return typed(name, formula.Of(formula.Text), Typed)
	}
	return typed(name, formula.Of(formula.Text), Rest)
}

func builtinSlots(text string, schema *formula.Schema) (slots []Slot) {
	for _, after := range strings.Split(text, "{")[1:] {
		name, _, _ := strings.Cut(after, "}")
		slots = append(slots, builtinSlot(name, schema))
	}
	return slots
}

// BuiltinPhrases makes the phrases of the built-in commands for a ruleset.
func BuiltinPhrases(schema *formula.Schema) (phrases []*Phrase, err error) {
	for _, b := range Builtins {
		if b.Verb == "" || b.Topic == "Features" && schema.FeatureLike == nil {
			continue
		}
		for text := range strings.SplitSeq(b.Phrases, " | ") {
			if strings.Contains(text, "{shared_stat}") && schema.SharedStats() == nil {
				continue
			}
			phrase, err := readPhrase(text, builtinSlots(text, schema))
			if err != nil {
				return nil, err
			}
			// Any way of saying a game's own action wins over these, so they wait for the everyday reading.
			phrase.Verb, phrase.isVariant = b.Verb, strings.Contains(text, "{kept_stat}")
			phrases = append(phrases, phrase)
		}
		phrases[len(phrases)-1].variants = everydayVariants(b.Verb, schema)
	}
	return phrases, nil
}

const (
	aFight = "[the/a/this] fight/combat/battle/encounter"
	// What may follow a condition that is put on.
	howLong = "[[for] {duration}] [with {details}]"
)

// everydayPhrases lists the other ways to say the built-in commands. In these, / parts the words that may stand in
// one place, and _ joins a run of them. None may have a second common meaning: a wrong reading changes the game,
// while a line that is refused costs a moment.
var everydayPhrases = map[Verb][]string{
	Set:       {"set [the] {stat} of/for/on {who} to {value}"},
	Gain:      {"{who} gets/earns/receives/finds {n} {kept_stat}", "{who} + {n} {kept_stat}", "give/award {who} {n} {kept_stat}", "give/award {n} {kept_stat} to {who}"},
	Lose:      {"{who} - {n} {kept_stat}"},
	Spend:     {"{who} pays {n} {kept_stat}"},
	MakeGroup: {"[the] party is/are {who}"},
	Inflict: {
		"{who} is/becomes/gets/gains/has/falls/goes [now] {condition} [{level}] [{label}] " + howLong,
		"{who} is/becomes/gets/gains/has [now] {condition} level {level} " + howLong,
		"{who} gets/gains/takes {level} level of {condition} " + howLong,
		"{who} + {condition} [{level}] [{label}] " + howLong,
		"{condition} {who} " + howLong,
		"make/give {who} {condition} [{level}] [{label}] " + howLong,
		"inflict/afflict {who} with {condition} [{level}] [{label}] " + howLong,
		"inflict/apply/give/put {condition} [{level}] [{label}] on/to {who} " + howLong,
	},
	Clear: {
		"{who} is_no_longer/is_not/isn't/no_longer/no_longer_has/stops_being {condition} [{label}] [anymore/any_more] [with {details}]",
		"{who} loses/recovers_from/is_cured_of {condition} [{label}] [with {details}]",
		"{who} - {condition} [{label}] [with {details}]",
		"clear/remove/cure/end/lift {condition} [{label}] from/on/off/for {who} [with {details}]",
		"clear/cure {who} of {condition} [{label}] [with {details}]",
	},
	Grant:      {"grant {who} {feature} [with {details}]"},
	UseFeature: {"{one} uses [the] feature {feature} [on {who}] [with {details}]"},
	Give: {
		"give {who} [{n}] {item}",
		"{who} gets/gains/finds/loots/receives/picks_up [{n}] {item}",
		"{who} + [{n}] {item}",
	},
	Take: {
		"{who} loses/drops [{n}] {item}",
		"{who} - [{n}] {item}",
		"remove [{n}] {item} from {who}",
	},
	Use:            {"{one} drinks/eats/swallows/consumes/quaffs {item} [with {details}]"},
	HandOver:       {"{one} gives/hands/passes/pays {who} [{n}] {item}", "{one} hands/passes/pays [{n}] {item} to {who}"},
	Delay:          {"{one} delays/waits/holds [until/till] after {earlier}", "delay {one} [until/till] after {earlier}"},
	Time:           {"clock/show_time/what_time_is_it/what_time_is_it?"},
	RemoveDefeated: {"remove/clear [all] [the] defeated"},
	Equip:          {"{who} wears/wields/puts_on {item}", "equip {who} with {item}", "equip {item} on/to {who}"},
	Unequip:        {"{who} takes_off {item}", "unequip {item} from {who}"},
	Initiative:     {"init {scores}"},
	StartFight:     {"start/begin " + aFight + " [with {who}]", aFight + " starts/begins"},
	Join:           {"{who} joins/enters " + aFight + " [at {n}]", "{who} joins [" + aFight + "] at {decimal}"},
	Leave:          {"{who} leaves/flees " + aFight, "{who} flees"},
	NextTurn:       {"end [the] turn"},
	NextRound:      {"new round", "end [the] round"},
	EndFight:       {"end/stop/finish " + aFight, aFight + " ends/over/is_over"},
	EndScene:       {"end the/this scene", "[the] scene ends/is_over"},
	EndSession:     {"end the/this session", "[the] session ends/is_over"},
	Wait:           {"{duration} passes/later/goes_by", "skip/advance {duration}"},
	PlayTurn:       {"auto/autoplay [turn] [against {foes}]", "play the/this turn [against {foes}]"},
	PlayOut:        {"play out {who} vs/versus {foes}"},
	Simulate:       {"simulate/sim {who} against/vs/versus {foes}"},
	Roll:           {"roll a {n}", "{one} rolls [a] {n}"},
	Show:           {"status/look/list", "show status", "status/sheet/stats [of/for] {who}", "look [at] {who}", "{who} status"},
	Help:           {"?/commands"},
}

// everydayVariants makes a command's other phrases when they are first needed, which for most lines is never.
func everydayVariants(verb Verb, schema *formula.Schema) func() []*Phrase {
	return sync.OnceValue(func() (variants []*Phrase) {
		for _, text := range everydayPhrases[verb] {
			variant := &Phrase{Text: text, Slots: builtinSlots(text, schema), Verb: verb, isVariant: true}
			err := variant.readText()
			if err == nil { // a test reads them all
				variants = append(variants, variant)
			}
		}
		return variants
	})
}

// everydayPart reads a sign or a choice of words in one of everydayPhrases, and gives nil for anything else.
func everydayPart(token string) *part {
	switch {
	case token == "+" || token == "-":
		return &part{sign: token, slot: -1}
	case strings.ContainsAny(token, "/_") && token[0] != '{':
		return oneOf(strings.Split(strings.ReplaceAll(token, "_", " "), "/"))[0]
	}
	return nil
}
