package command

import (
	"strings"
	"sync"

	"github.com/houserule-dev/houserule/lang/formula"
)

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
	Roll:           {"roll a {n}"},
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
