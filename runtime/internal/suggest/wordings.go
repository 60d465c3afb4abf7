package suggest

import "github.com/houserule-dev/houserule/lang/command"

// A wording is what else people say for a built-in command. The words of its phrases need no repeating, and a
// command with no wording is found by those alone.
type wording struct {
	// says lists what means the command, hints what may, and beside what only goes with it. Commas separate entries.
	says, hints, beside string
	// unsaid is the cost of the command when the line holds only what it is given: Zell blind. Zero rules that out.
	unsaid cost
	// undoes is the command with the opposite effect.
	undoes command.Verb
}

// note stands for the grammar's note TEXT, which has no Verb.
const note command.Verb = "note TEXT"

const (
	fights     = "fight, combat, battle, encounter, initiative, init, order, tracker"
	conditions = "condition, cond, status, effect, state, flag, buff, debuff"
	belongings = "item, inventory, inv, bag, pack"
	creatures  = "character, char, npc, pc, monster, enemy, player, creature, combatant, table"
)

var wordings = map[command.Verb]wording{
	command.Add: {
		says:   "create, spawn, summon, introduce, new, add",
		hints:  "appear, arrive, enter, join, show up, come, bring, more, another, npc, pc",
		beside: "make, has, have, put, +, " + creatures + ", " + fights,
		unsaid: telling,
	},
	command.Remove: {
		says:   "delete, del, rm, despawn, dismiss, get rid, kick",
		hints:  "drop, gone, destroy, defeated, null, take out, off the table, off the board",
		beside: "take, out, off, is, " + creatures + ", " + fights,
	},
	command.RemoveDefeated: {
		says:   "remove dead, clear dead, delete dead, clean up, cleanup",
		beside: "clear, delete, all, body, corpse, " + creatures,
	},
	command.Rename:    {says: "call, mv", hints: "name", beside: "change, is, set"},
	command.MakeGroup: {says: "team", beside: "make, create"},
	command.Set: {
		says:   "change, update, adjust, reset",
		hints:  "=, -, +, is, has, have, put, make, left, remaining, should",
		beside: "clear, wipe, empty, erase, all, current, stat, no, not, true, false, down, up, drop, go, fall, back, level",
		unsaid: doubtful,
	},
	command.Inflict: {
		says:   "afflict, mark, tag",
		hints:  "+, is, are, has, have, get, become, put, make, apply, add, give, set, fall, go, suffer, catch, take, true, push, append, " + conditions,
		beside: "level, lvl, turn, knock, cast, duration, start",
		unsaid: doubtful,
	},
	command.Clear: {
		says: "no longer, not, isn't, isnt, aren't, no more, remove, rm, cure, wear off, shake off, snap out, get rid, dispel, cleanse, " +
			"lift, delete, del, false, 0, null, nil, none, free, escape, break, expire, un, wake, awake, stand, get up, recover, heal, stop, fade, discard, purge, quit, see again, speak again, move again",
		hints:  "-, no, off, end, over, gone, out, anymore, drop, finish, away",
		beside: "more, is, has, have, take, go, get, up, set, " + conditions,
		undoes: command.Inflict,
	},
	command.Give: {
		says:   "find, loot, pick up, buy, award, obtain, acquire, earn",
		hints:  "+, add, get, receive, has, have, put, hand, grant, win, push, append",
		beside: belongings,
		unsaid: unlikely,
	},
	command.Take: {
		says:   "less, fewer, discard, sell, steal, confiscate, throw away, take away, delete",
		hints:  "-, rm, remove, drop, pay, spend, use, consume, eat, throw",
		beside: belongings,
		undoes: command.Give,
	},
	command.HandOver: {
		says:   "hand, pass, transfer, trade, lend, borrow, move, mv, send, toss, pay, swap",
		hints:  "take, steal, get, receive, throw",
		beside: "over, keep, " + belongings,
	},
	command.Use: {
		says:   "drink, quaff, consume, eat, chug, swallow, pop, administer, feed, pour",
		hints:  "take, throw, apply, down",
		beside: belongings,
		unsaid: unlikely - slight,
	},
	command.Hide:    {says: "conceal", beside: "from, players"},
	command.Reveal:  {says: "unhide, unconceal", beside: "players", undoes: command.Hide},
	command.Equip:   {says: "wear, wield, put on, don, draw"},
	command.Unequip: {says: "take off, doff, sheathe, stow", undoes: command.Equip},

	command.Initiative: {says: "init, ini", hints: "order, i", beside: "set, put, roll, has, have, get, is, turn"},
	command.StartFight: {
		says:   "start combat, start battle, start encounter, roll initiative, roll for initiative",
		hints:  "begin, " + fights,
		beside: "new, enter, roll",
	},
	command.Join: {hints: "enter, add", beside: fights},
	command.Leave: {
		says:   "flee, run away, run off, retreat, escape, withdraw",
		hints:  "run",
		beside: "out, away, " + fights,
		undoes: command.Join,
	},
	command.Move:  {says: "reorder", hints: "put, go, act", beside: "turn, " + fights},
	command.Delay: {says: "hold", hints: "wait", beside: "turn, action, go, act"},
	command.NextTurn: {
		says:   "n, nt, eot, end of turn, end turn, turn end, done, pass turn, skip, turn over, turn is over",
		hints:  "pass, advance",
		beside: "end, finish, over, is, +, go, up, one, " + creatures + ", " + fights,
	},
	command.NextRound: {says: "new round, end round, end of round", beside: "end, advance, start, over, +, top, go"},
	command.EndFight: {
		says:   "end combat, end battle, end encounter, combat end, end init, end initiative, init end",
		hints:  "stop, finish, over",
		beside: "is, done, " + fights,
		undoes: command.StartFight,
	},
	command.EndScene:   {says: "new scene, next scene", beside: "over, finish, is"},
	command.EndSession: {beside: "over, finish, is"},
	command.Wait: {
		says:   "pass, later, skip, advance, elapse, forward",
		hints:  "+, time, clock",
		beside: "go, add, ahead, fast",
		unsaid: unlikely,
	},
	command.Time:   {hints: "clock", beside: "what, whats, how, much, long, is, has, pass, show, game, ?"},
	command.Choose: {says: "pick, answer, select", beside: "take, lose", unsaid: doubtful},
	command.Roll:   {says: "r, throw, launch", hints: "dice", beside: "die, make, check", unsaid: slight},
	command.Show: {
		says:   "status, st, stats, sheet, look, list, ls, cat, echo, info, view, display, print, inspect, see, tell, inventory, inv, state, summary, overview",
		hints:  "?, what, whats, how, hows, who, whos, whose, which, check, table, dump, order, init, initiative",
		beside: "much, many, left, has, have, is, are, does, doing, get, give, current, turn, next, up, carry, remain, condition, item, " + creatures + ", " + fights,
		unsaid: unlikely,
	},
	command.Why:  {says: "explain"},
	command.Log:  {says: "history, recap"},
	command.Help: {says: "commands, man, manual, how do i, how to", beside: "?"},
	command.Undo: {
		says:   "oops, revert, rollback, roll back, take back, take it back, go back, cancel, scratch, mistake, ctrl, nevermind, never mind",
		hints:  "u, wrong, back",
		beside: "no, not, didn't, mean, wait, sorry, last, previous, action, command, thing, step, change, was, is",
	},
	command.Quit: {says: "q, bye, goodbye"},
	note:         {says: "remember, memo, remind, write down, jot", beside: "make, add, take, log"},
}
