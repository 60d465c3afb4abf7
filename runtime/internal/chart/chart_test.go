package chart

import (
	"encoding/xml"
	"math"
	"slices"
	"strconv"
	"testing"
)

func TestBinsLoseNoChanceAndSetThinTailsApart(t *testing.T) {
	series := Series{Mean: new(50.0), Points: []Point{{"9999", 9999, 0.0001}}}
	for n := range 100 {
		series.Points = append(series.Points, Point{strconv.Itoa(n), float64(n), 0.9999 / 100})
	}
	rows, _ := Chart{Series: []Series{series}}.rows()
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
		if low, high := Interval(p, 100); math.Abs(low-want[0]) > 1e-4 || math.Abs(high-want[1]) > 1e-4 {
			t.Errorf("%v: got %v to %v, want %v", p, low, high, want)
		}
	}
}

func TestTextInAnImageStaysText(t *testing.T) {
	const markup = `<script>&"`
	var image struct {
		Texts []string `xml:"text"`
	}
	err := xml.Unmarshal(SVG([]Chart{{markup, []Series{{Name: markup + "\x1b", Points: []Point{{markup, 0, 1}}}}}}), &image)
	if want := []string{markup, markup + "␛: exact", markup, "100.00%"}; err != nil || !slices.Equal(image.Texts, want) {
		t.Errorf("got %q (%v), want %q", image.Texts, err, want)
	}
}
