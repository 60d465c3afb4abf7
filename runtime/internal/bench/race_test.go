// Package bench measures the speed targets. Each benchmark runs its sides in turns and reports their ratio, so
// that a figure means the same on a fast machine and a slow one.
package bench

import (
	"slices"
	"testing"
	"time"
)

// race runs pieces of work in turns, and gives the median time of each in nanoseconds.
func race(b *testing.B, works ...func()) (medians []float64) {
	b.Helper()
	times := make([][]float64, len(works))
	for b.Loop() {
		for i, work := range works {
			start := time.Now()
			work()
			times[i] = append(times[i], float64(time.Since(start)))
		}
	}
	for _, samples := range times {
		medians = append(medians, median(samples))
	}
	b.ReportMetric(0, "ns/op") // the time of one turn of all sides says nothing
	return medians
}

func median(samples []float64) float64 {
	slices.Sort(samples)
	return samples[len(samples)/2]
}
