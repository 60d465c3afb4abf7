package suggest

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/roster"
)

// withoutUnable rewrites a refused sentence about several characters to leave out those for whom it is refused.
func (v *vocabulary) withoutUnable(text string) string {
	bound := v.bind(text)
	if bound == nil {
		return ""
	}
	at := slices.IndexFunc(bound.Args, func(arg command.Arg) bool { return len(arg.Who()) > 1 })
	if at < 0 {
		return ""
	}
	who, typed := bound.Args[at].Who(), bound.Args[at].Words
	with := func(names string) string {
		return text[:typed.Start()] + names + text[typed.Start()+len(typed.String()):]
	}
	const mostTries = 64
	tries := 0
	unable := refusedAmong(who, func(some []int64) bool {
		tries++
		if tries > mostTries {
			return true // which ends the search
		}
		_, err := v.Try(with(v.listed(some)))
		return err == nil
	})
	able := slices.DeleteFunc(slices.Clone(who), func(id int64) bool { return slices.Contains(unable, id) })
	if len(able) == 0 || len(unable) == 0 || tries > mostTries {
		return ""
	}
	allBut := with("all but " + v.listed(unable))
	if len(who) == v.State.Roster.Len() && len(able) > 1 && v.bind(allBut) != nil {
		return allBut
	}
	return with(v.listed(able))
}

// refusedAmong finds who a command does not work for, by halves, since they are mostly few among many.
func refusedAmong(who []int64, works func([]int64) bool) (unable []int64) {
	if len(who) == 1 {
		return who
	}
	for _, half := range [][]int64{who[:len(who)/2], who[len(who)/2:]} {
		if !works(half) {
			unable = append(unable, refusedAmong(half, works)...)
		}
	}
	return unable
}

func (v *vocabulary) listed(who []int64) string {
	var names []string
	for _, id := range who {
		names = append(names, roster.Spelt(v.State.Name(id)))
	}
	return joined(names)
}
