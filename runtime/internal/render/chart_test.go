package render

import (
	"encoding/xml"
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

func outcome(text string, x, p float64) view.Outcome {
	return view.Outcome{Value: view.ValueOf(event.Value{Text: text, JSON: strconv.FormatFloat(x, 'f', -1, 64)}), P: p}
}

func TestBinsLoseNoChanceAndSetThinTailsApart(t *testing.T) {
	series := view.Odds{Mean: new(50.0), Outcomes: []view.Outcome{outcome("9999", 9999, 0.0001)}}
	for n := range 100 {
		series.Outcomes = append(series.Outcomes, outcome(strconv.Itoa(n), float64(n), 0.9999/100))
	}
	rows, _ := chart{series: []view.Odds{series}}.rows()
	total := 0.0
	for _, r := range rows {
		total += r.ps[0]
	}
	if math.Abs(total-1) > 1e-12 || len(rows) > mostRows || rows[0].label != "0 to 3" || rows[len(rows)-1].label != "≥ 9999" {
		t.Errorf("the chances add up to %v in %v", total, rows)
	}
}

// The figures are the textbook ones for 0 and for 50 out of 100.
func TestInterval(t *testing.T) {
	for p, want := range map[float64][2]float64{0: {0, 0.0370}, 0.5: {0.4038, 0.5962}} {
		if low, high := (view.Odds{Trials: 100}).Interval(p); math.Abs(low-want[0]) > 1e-4 || math.Abs(high-want[1]) > 1e-4 {
			t.Errorf("%v: got %v to %v, want %v", p, low, high, want)
		}
	}
}

func TestTextInAnImageStaysText(t *testing.T) {
	const markup = `<script>&"`
	var image struct {
		Texts []string `xml:"text"`
	}
	err := xml.Unmarshal(HistogramSVG([]view.Odds{{Of: markup, Rules: markup + "\x1b", Outcomes: []view.Outcome{outcome(markup, 0, 1)}}}), &image)
	if want := []string{markup, markup + "␛: exact", markup, "100.00%"}; err != nil || !slices.Equal(image.Texts, want) {
		t.Errorf("got %q (%v), want %q", image.Texts, err, want)
	}
}
