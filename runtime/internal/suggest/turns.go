package suggest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
)

// readPlainCommand reads a command that takes nothing, or only who.
func readPlainCommand(r *reading) bool {
	for _, verb := range []command.Verb{command.NextRound, command.StartFight, command.EndFight, command.EndScene, command.EndSession, command.RemoveDefeated} {
		if r.takeAll(english.OfCommand(string(verb))) {
			r.takeAll(english.Ending, english.Turn)
			r.take(func(c *chunk) bool {
				return verb == command.NextRound && c.amount == fmt.Sprint(r.State.Fight.Round+1) || c.isCrowd
			})
			return r.say(string(verb))
		}
	}
	if round := r.find(saying("round")); round.next.amount == fmt.Sprint(r.State.Fight.Round+1) {
		r.use(round, round.next)
		return r.say(string(command.NextRound))
	}
	if r.clause[0].is(english.OfCommand(string(command.Quit))) && len(r.chunks) == 1 {
		return r.takeAll(english.OfCommand(string(command.Quit))) && r.say(string(command.Quit))
	}
	for _, verb := range []command.Verb{command.Hide, command.Reveal} {
		if opening := r.clause[0]; opening.is(english.OfCommand(string(verb))) && opening.at == 0 && r.find(isPeople) != none {
			r.use(opening)
			return r.say(string(verb), r.spell(r.take(isPeople).who))
		}
	}
	return false
}

// readTurn reads a clause about whose turn it is to be: going on to it with next, or back to it with undo.
func readTurn(r *reading) bool {
	fighters, acting := r.State.Fight.Fighters(), r.State.Fight.Acting()
	isBack, isSkip := r.finds(english.Earlier), r.takeAll(english.Skipping)
	hasTurn, isEnding := r.finds(english.Turn), r.finds(english.Ending)
	if acting == 0 || !isBack && !isSkip && !hasTurn && !isEnding || r.finds(english.Initiative) {
		return false
	}
	named := r.whoseTurn(acting)
	r.takeAll(english.Turn, english.Ending, english.Earlier)
	r.take(func(c *chunk) bool { return c.amount == "1" || c.duration == "1 round" && c.tokens[1].key != "round" })
	if isBack {
		return r.goBack(named)
	}
	isOfVictim := r.last.kind == harmStep && r.find(ofClass(english.Subject)) != none && !r.has(saying("turn")) // he is done
	if r.find(func(c *chunk) bool { return !c.isLittle() && !c.is(english.Light, english.Conjunction) }) != none || named.before().says("for") || isOfVictim {
		r.doubt += unlikely // most words for a turn have other uses
	}
	who := r.firstToAct(named.who, fighters, acting)
	switch {
	case slices.ContainsFunc(r.steps, func(s step) bool { return strings.HasPrefix(s.write("", ""), "next") }):
		return named == none || r.isActingAfter(r.textOf(&r.parse), who) || r.goOnTo(who, false)
	case named == none || who == acting:
		return (isEnding || isSkip) && r.say("next")
	case who == 0:
		return false
	}
	if slices.Index(fighters, who) < slices.Index(fighters, acting) && slices.Index(fighters, acting)+2 < len(fighters) && !isSkip {
		r.doubt += unlikely // they have had their turn, so it may mean going back
	}
	return r.goOnTo(who, named.before().is(english.Skipping))
}

// whoseTurn takes the name in a clause about turns. Of two, it is the one who is to act.
func (r *reading) whoseTurn(acting int64) (named *chunk) {
	named = none
	for c := r.take(func(c *chunk) bool { return c.who != nil }); c != none; c = r.take(func(c *chunk) bool { return c.who != nil }) {
		if named == none || slices.Contains(named.who, acting) {
			named = c
		}
	}
	return named
}

// firstToAct gives whichever of some fighters has the next turn, or 0.
func (r *reading) firstToAct(among, fighters []int64, acting int64) int64 {
	at := slices.Index(fighters, acting)
	for _, id := range slices.Concat(fighters[at+1:], fighters[:at+1]) {
		if slices.Contains(among, id) {
			return id
		}
	}
	return 0
}

func (r *reading) isActingAfter(text string, who int64) bool {
	trial, err := r.try(text)
	return err != nil || trial.After.State().Fight.Acting() == who
}

// goOnTo adds the commands that lead to someone's turn, or past it. Some may lose their turns, so it tries them.
func (r *reading) goOnTo(who int64, isPast bool) bool {
	const most = 12
	for range most {
		r.say("next")
		if r.isActingAfter(r.textOf(&r.parse), who) {
			return !isPast || r.say("next")
		}
	}
	return false
}

// goBack undoes the steps since a fighter's turn was last in hand, or with none named, the turn before this one.
func (r *reading) goBack(named *chunk) bool {
	steps := 0
	isAboutTurns := r.has(ofClass(english.Turn, english.Ending)) || named.before().says("to") || r.has(func(c *chunk) bool { return c.duration == "1 round" })
	r.use(where(r.clause, func(c *chunk) bool {
		return c.is(english.Denial, english.Supposing, english.Correcting) || named != none && c.segment > named.segment && c.amount == ""
	})...)
	for i, step := range slices.Backward(r.Log) {
		if step.turn() != 0 && steps > 0 && (named == none || slices.Contains(named.who, step.turn())) {
			return isAboutTurns && r.steps == nil && r.say(strings.TrimSuffix("undo "+strconv.Itoa(steps), " 1"))
		}
		if step.turn() != 0 {
			steps = len(r.Log) - i
		}
	}
	return false
}

// readInitiative pairs each character with the number after them, or else the one before.
func readInitiative(r *reading) bool {
	var scores []string
	if !r.takeAll(english.Initiative) {
		return false
	}
	for who := r.take(isPeople); who != none; who = r.take(isPeople) {
		score := r.take(func(c *chunk) bool { return c.amount != "" })
		if score == none {
			return false
		}
		scores = append(scores, r.spell(who.who)+" "+score.amount)
	}
	r.takeAll(english.Giving, english.Rolling)
	return scores != nil && r.say("initiative", strings.Join(scores, ", "))
}

// readPlace reads that someone is to go before or after another.
func readPlace(r *reading) bool {
	side := r.take(func(c *chunk) bool { return c.is(english.Before, english.After) && isPeople(c.after()) })
	anchor := side.after()
	r.use(anchor)
	who := r.take(isPeople).or(&chunk{who: r.object}).who
	isDelay := r.takeAll(english.Delaying) && side.is(english.After) && slices.Equal(who, []int64{r.State.Fight.Acting()})
	if side == none || len(anchor.who) != 1 || len(who) != 1 || !r.takeAll(english.Turn, english.Giving, english.Light, english.Place) && !r.has(ofClass(english.Delaying)) {
		return false
	}
	r.takeAll(english.Until, english.Supposing)
	if isDelay {
		return r.say(r.spell(who), "delays until after", r.spell(anchor.who))
	}
	return r.addMove(r.spell(who), side)
}

// addMove puts someone on one side of whoever is named after that word.
func (r *reading) addMove(who string, side *chunk) bool {
	if side.is(english.Before) {
		return r.say("move", who, "before", r.spell(side.after().who))
	}
	return r.say("move", who, "after", r.spell(side.after().who))
}

// readDeparture reads that someone leaves the fight or joins it, or is to be taken off the table.
func readDeparture(r *reading) bool {
	verb := r.find(ofClass(english.Leaving, english.Deleting, english.Entering))
	named := r.take(isPeople)
	who := named.or(&chunk{who: r.antecedent()}).who
	if verb == none || who == nil || r.find(inSet(r.Rules.Schema.Conditions)) != none && !r.find(inSet(r.Rules.Schema.Conditions)).isLittle() {
		return false
	}
	isFighting := slices.Contains(r.State.Fight.Fighters(), who[0])
	hasGone := slices.ContainsFunc(r.steps, func(s step) bool { return s.kind == departureStep })
	text := r.spell(who) + " leaves"
	switch {
	case verb.is(english.Entering) && !isFighting && r.State.Fight.Round > 0:
		r.takeAll(english.Entering, english.Place, english.Initiative)
		return r.say(strings.TrimSuffix(r.spell(who)+" joins at "+r.take(isAmount).amount, " at "))
	case r.finds(english.Deleting) || !isFighting && verb.is(english.Leaving):
		text = "remove " + r.spell(who)
	case verb.says("leaves") && verb.next.is(english.Object), !verb.is(english.Leaving) || verb.says("leave", "leaves", "run", "runs", "ran") && verb.after().segment == verb.segment && !verb.after().is(english.Place):
		return false
	}
	r.takeAll(english.Leaving, english.Deleting, english.Place, english.Taking)
	r.weighGap(named, verb)
	if unread := r.find(func(c *chunk) bool { return !c.isLittle() && !c.is(english.Conjunction) }); unread != none && text[0] == 'r' {
		return false // there is much to lose
	}
	return hasGone || r.add(step{who: who, write: func(string, string) string { return text }, kind: departureStep})
}

// readRenaming reads that someone is called something else.
func readRenaming(r *reading) bool {
	verb, named := r.take(ofClass(english.Renaming)), r.take(isPeople)
	name := r.take(func(c *chunk) bool {
		return c.at > max(verb.at, named.at) && (c.tokens[0].key == quotation || c.tokens[0].isCapitalised() || c.isUnknown())
	})
	if verb == none || len(named.who) != 1 || name == none || name.next != none {
		return false
	}
	r.doubt += slight
	return r.say("rename", r.spell(named.who), "to", roster.Spelt(words.Capital(name.tokens[0].text)))
}

// readWait reads that time passes.
func readWait(r *reading) bool {
	span := r.take(isDuration)
	hasVerb := r.takeAll(english.Passing) || r.take(saying("+")) != none
	if span == none || strings.HasPrefix(span.duration, "until") || r.last.kind == inflictStep {
		return false
	}
	r.take(func(c *chunk) bool { return c.isCrowd })
	if !hasVerb && r.find(saying("they", "we")) == none && span.at > 0 || r.find(saying("break", "out")) != none {
		r.doubt += unlikely
	}
	r.doubt += slight
	return r.say("wait", span.duration)
}

// readRoll reads dice that are only to be rolled.
func readRoll(r *reading) bool {
	dice := r.take(func(c *chunk) bool { return c.isDice() })
	r.take(func(c *chunk) bool { return isPeople(c) && c.before().says("for") && r.clause[0].says("roll") })
	if dice == none {
		return false
	}
	if r.takeAll(english.Rolling) {
		r.take(func(c *chunk) bool { return isPeople(c) && c.at < dice.at })
	}
	r.weighGap(r.clause[0], dice)
	if r.object != nil {
		r.doubt += doubtful // the dice may be what happens to them
	}
	r.doubt += slight
	return r.say("roll", dice.amount)
}
