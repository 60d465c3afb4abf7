package web

import "github.com/houserule-dev/houserule/runtime"

// statGroups is stats by how they are drawn.
type statGroups struct{ Pools, Short, Long []runtime.Stat }

func groupStats(stats []runtime.Stat) (groups statGroups) {
	const longestShort = 12
	for _, stat := range stats {
		switch {
		case stat.Pool:
			groups.Pools = append(groups.Pools, stat)
		case len(stat.Value.String()) > longestShort || stat.Entries != nil:
			groups.Long = append(groups.Long, stat)
		default:
			groups.Short = append(groups.Short, stat)
		}
	}
	return groups
}

// fullness is how much of a bar to fill, of 100. It looks full only at the maximum, and empty only at 0 or below.
func fullness(pool runtime.Stat) int {
	now, _ := pool.Value.Number()
	switch {
	case now <= 0:
		return 0
	case now >= float64(pool.Max):
		return 100
	}
	return min(97, max(3, int(100*now/float64(pool.Max))))
}

// shownValue words a value for a sheet.
func shownValue(stat runtime.Stat) string {
	on, isFlag := stat.Value.Flag()
	if !isFlag {
		return stat.Value.String()
	}
	if on {
		return "yes"
	}
	return "no"
}
