package english

import (
	"slices"
	"strings"
	"sync"
)

// A Class is some folded words that do the same work. An entry of several words is written with _ between them.
type Class []string

// Has reports whether a word is in the class.
func (c Class) Has(word string) bool { return slices.Contains(c, word) }

// known lists every word of a class or a wording.
var known []string

func class(text string, others ...Class) Class {
	words := strings.Fields(text)
	known = append(known, strings.Fields(strings.ReplaceAll(text, "_", " "))...)
	return slices.Concat(append(others, words)...)
}

// Words lists every word of the lexicon, some of them twice.
func Words() []string { return slices.Clip(known) }

var stems = sync.OnceValue(func() map[string]bool {
	all := map[string]bool{}
	for _, word := range known {
		all[Stem(word)] = true
	}
	return all
})

// Knows reports whether the lexicon has a word, in any of its forms.
func Knows(word string) bool { return stems()[Stem(word)] }

// Numbers and quantities.
var (
	BelowTwenty = class(`zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
		seventeen eighteen nineteen`)
	tens     = class("twenty thirty forty fifty sixty seventy eighty ninety")
	ordinals = class("first second third fourth fifth sixth seventh eighth ninth tenth")

	Pairs       = class("couple pair")
	VagueCounts = class("another more some several few dozen", Pairs)
	Halves      = class("half halve halved")
	Shares      = class("between among amongst split share shared divide divided evenly")
	Full        = class("full fully max maximum")
	Empty       = class("clear clean wipe empty erase none")
	// A number before one of Measures is a distance, and no amount.
	Measures = class("feet foot ft meter metre yard square mile")
	Nights   = class("night overnight")
	// A number after one of Rolls is what the dice showed.
	Rolls = class("roll nat natural")
	// Arriving comes before a number that is where a stat ends up, and not how far it moves.
	Arriving   = class("to at =")
	Advantages = class("advantage disadvantage adv dis disadv")
	Until      = class("until till til untill")
)

// Units has other words for the standard units of time.
var Units = map[string]string{"turn": "round", "r": "round", "rd": "round", "rnd": "round", "t": "round", "m": "minute", "d": "day"}

// Little words.
var (
	Articles     = class("a an the his her its their my our your this that these those some both each every")
	Prepositions = class("to on of for from with by at in into onto over against")
	Particles    = class("out up off down away back")
	Reflexives   = class("himself herself itself themselves themself self")
	Pronouns     = class("he she it they him her them his its their hes shes theyre")
	// Filler can be left out of a line for nothing.
	Filler = class(`as and or but so then also too now just please pls plz ok okay alright right well um uh lol oh ah hm hmm ugh nope oof btw thats w hey yeah yep yes
		i we you me us let lets can could be been being am there here point points pts pt x times amount target type value name named
		called worth total again still only very really about whole entire apiece solid nat natural , * = ?`, Articles, Prepositions[:11], Reflexives, Pronouns)
	// Light verbs say little by themselves, even where a phrase is built on them.
	Light = class("take get make give do does have has is are was were apply put go goes receive become start begin end")
	// Conjunctions start a clause that a command must account for, and a comma one that may be only a story.
	Conjunctions = class("and then but plus while ;")
	// A denial rules out each command that it is not a word of, and so does a supposition.
	Denials      = class("not never don't dont doesn't doesnt isn't isnt aren't didn't didnt wasn't won't can't cannot miss misses missed whiffs")
	Suppositions = class(`if unless would might maybe will gonna almost nearly tries try wants threatens except without but needs should double twice
		about_to going_to think still already earlier ago yesterday tomorrow last_week last_time last_session next_week next_time next_session`)
	// A question starts with one of Asking, or with one of Auxiliaries and then a name.
	Asking      = class("what whats how hows who whos whose which where why when ?")
	Auxiliaries = class("is are was were does did do has have can could would will should")
)

// Words about who is meant.
var (
	Everyone = class("all everyone everybody")
	All      = class("both each every", Everyone)
	Others   = class("other others else rest remaining")
	Except   = class("but except excluding besides other_than apart_from save_for minus not without")
	Through  = class("- to through thru")
	// Towards and Source come before the one to whom a thing is done, and the one who does it.
	Towards = class("to on onto at against into vs target")
	Source  = class("by from source")
	Bands   = class("party crew team group")
	Friends = class("hero pc pcs player ally", Bands)
	Foes    = class("enemy monster foe baddie mob npc opponent")
	Fights  = class("fight combat battle encounter")
	// Places are what a character can be added to.
	Places = class("initiative order party group table game", Fights)
)

// Words for less and for more, which point to the actions that have - or + among their aliases.
var (
	Less = class("lose minus subtract sub reduce decrease deduct lower dec decrement diminish")
	More = class("gain increase raise restore regain recover recuperate inc increment replenish refill repair regenerate regen")
	// Downwards and Upwards do so beside a number, or in a line that names a stat.
	Downwards = class("down off away")
	Upwards   = class("up back")
	// LessOfStat and MoreOfStat need the stat, and LessOfPool needs a pool: what else costs a point may count up.
	LessOfStat = class("less fewer drop remove drain clear erase")
	MoreOfStat = class("more add give grant get receive win earn obtain boost bump mark")
	LessOfPool = class("spend expend consume burn use pay cost")
	// A reversal turns harm round: remove 5 damage.
	Reversals = class("remove undo reverse refund erase clear cancel reduce absorb block prevent avoid")
	Buying    = class("buy purchase")
	Selling   = class("sell")
)

// Words about the order of play.
var (
	Corrections = class(`actually instead meant mean correction oops whoops sorry typo wrong mistake rather fix change amend wait only
		make_that make_it that_was it_was should_be shouldve should_have should_been supposed_to my_bad`)
	// A line with one of Additions corrects nothing.
	Additions  = class("too also another more forgot")
	Rejections = class("not instead_of rather_than wasn't wasnt isn't isnt")
	Earlier    = class("back previous prev rewind return")
	Turns      = class("turn up go next skip jump")
	Finished   = class("done end finish over pass skip nothing")
	Arrivals   = class("appear arrive enter join show_up come burst rush charge emerge run_in fly_in drop_in reinforcement")
	Notes      = class("remember memo remind reminder jot note")
)

// A Wording is what else people say for a built-in command. The words of its phrases need no repeating. Says means the
// command, Hints may, and Beside only goes with it.
type Wording struct{ Says, Hints, Beside Class }

func wording(says, hints, beside string, alsoBeside ...Class) Wording {
	return Wording{class(says), class(hints), class(beside, alsoBeside...)}
}

var (
	order      = class("initiative init order tracker fray", Fights)
	states     = class("condition cond status effect state flag buff debuff")
	belongings = class("item inventory inv bag pack")
	creatures  = class("character char npc pc monster enemy player creature combatant table")
)

// Wordings has the wording of each built-in command, by its verb.
var Wordings = map[string]Wording{
	"add":             {class("create spawn summon introduce new"), class("bring more another npc pc", Arrivals), class("make has have put +", creatures, order, Particles)},
	"remove":          wording("delete del rm despawn dismiss get_rid kick off_table off_board", "gone destroy null take_out put_out", "take out off is", creatures, order),
	"remove defeated": wording("remove_dead clear_dead delete_dead clean_up cleanup remove_body remove_corpse clear_body", "", "clear delete all body corpse", creatures),
	"rename":          wording("call mv", "name", "change is set"),
	"group":           wording("team", "", "make create"),
	"set":             wording("change update adjust reset", "= - + is has have put make left remaining should", "all current stat no not true false down up drop go fall back level"),
	"gains":           wording("earn award", "+ get receive find loot give hand lend pay", "reward"),
	"loses":           wording("", "-", ""),
	"spends":          wording("pay", "", ""),
	"inflict": wording("afflict mark tag", "+ is are has have get become put make apply add give set fall go suffer catch take true knock condition cond status effect",
		"level lvl turn cast duration start drop down", states),
	"clear": wording(`no_longer not isn't isnt aren't no_more remove rm cure wear_off shake_off snap_out get_rid dispel cleanse lift delete del false 0 null
		nil none free escape break expire un unset recover stop fade purge quit`, "- no off end over gone out anymore drop finish away", "more is has have take go get up set any longer", states),
	"give":        wording("find loot pick_up buy award obtain acquire earn", "+ add get receive has have put hand grant win grab", "", belongings),
	"take":        wording("less fewer discard sell confiscate throw_away take_away delete", "- rm remove drop pay spend use consume eat throw", "", belongings),
	"gives":       wording("hand pass transfer trade lend borrow move mv send toss pay swap steal", "take get receive throw", "over keep", belongings),
	"use":         wording("drink quaff consume eat chug swallow pop administer feed pour", "take throw apply down activate", "", belongings),
	"uses":        wording("activate pop", "go enter spend", ""),
	"hide":        wording("conceal", "", "players"),
	"reveal":      wording("unhide", "", "players"),
	"equips":      wording("wear wield put_on don draw", "", ""),
	"unequips":    wording("take_off doff sheathe stow", "", ""),
	"initiative":  wording("init ini", "order", "set put roll has have get is turn go"),
	"start fight": {class("start_combat start_battle start_encounter roll_initiative"), class("begin", order), class("new enter roll on time")},
	"joins":       wording("", "enter add", "", order),
	"leaves":      wording("flee run_away run_off retreat escape withdraw leg_it", "run", "out away", order),
	"move":        wording("reorder", "put go act", "turn", order),
	"delays":      wording("hold", "wait", "turn action go act"),
	"next turn":   wording("n nt eot end_turn turn_end done pass_turn skip turn_over moving_on thats_turn that_turn", "pass advance", "end of finish over is + go up one initiative init order", creatures),
	"next round":  wording("new_round end_round top_of_round", "", "end of advance start over + top go"),
	"end fight":   wording("end_combat end_battle end_encounter combat_end end_init end_initiative init_end fight_done combat_done battle_done", "stop finish over", "is done", order),
	"end scene":   wording("new_scene next_scene scene_over", "", "over finish is"),
	"end session": wording("session_over", "", "over finish is"),
	"wait":        wording("pass later skip advance elapse forward", "+ time clock", "go add ahead fast"),
	"time":        wording("", "clock", "what whats how much long is has pass show game"),
	"choose":      wording("pick answer select", "", "take lose"),
	"roll":        wording("r throw launch", "dice", "die make check"),
	"show": wording("status st stats sheet look list ls cat echo info view display print inspect tell inventory inv state summary overview", "see check table dump order init initiative",
		"much many left has have is are get give current turn all condition item", creatures, order),
	"why":  wording("explain", "", ""),
	"log":  wording("history recap", "", ""),
	"help": wording("commands man manual", "", ""),
	"undo": wording("oops whoops revert rollback roll_back take_back go_back cancel scratch ctrl nevermind never_mind", "u wrong back mistake",
		"no not didn't mean wait sorry last previous action command thing step change was is one happen"),
	"quit": wording("q bye goodbye", "", ""),
}

var irregular = map[string]string{
	"half": "halve", "vs": "against", "versus": "against", "took": "take", "taken": "take", "gave": "give", "given": "give", "got": "get",
	"made": "make", "lost": "lose", "fell": "fall", "spent": "spend", "dealt": "deal", "drank": "drink", "ate": "eat", "found": "find",
	"shot": "shoot", "struck": "strike", "began": "begin", "did": "do", "had": "have", "threw": "throw", "fled": "flee", "ran": "run",
	"slept": "sleep", "wore": "wear", "used": "use", "using": "use", "bought": "buy", "sold": "sell", "paid": "pay", "dices": "dice",
	"won": "win", "woke": "wake", "bitten": "bite", "went": "go", "goes": "go", "stood": "stand", "broke": "break", "came": "come", "stole": "steal",
}
