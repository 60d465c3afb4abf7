package render

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// A chart is one expression under one or more rulesets.
type chart struct {
	title  string
	series []view.Odds
}

// chartsOf puts the odds of the same expression, under different rules, side by side.
func chartsOf(all []view.Odds) (charts []chart) {
	for _, odds := range all {
		at := slices.IndexFunc(charts, func(c chart) bool { return c.title == odds.Of })
		if at < 0 {
			at = len(charts)
			charts = append(charts, chart{title: odds.Of})
		}
		charts[at].series = append(charts[at].series, odds)
	}
	return charts
}

// A bars is one row of a chart: a bar for each series.
type bars struct {
	label string
	x     float64
	ps    []float64
}

const mostRows = 32

// rows lines the series up by value, and merges values if there are too many to draw.
func (c chart) rows() (rows []bars, tallest float64) {
	index := map[string]int{}
	for s, series := range c.series {
		for _, point := range series.Outcomes {
			x, _ := point.Value.Number()
			_, ok := index[point.Value.String()]
			if !ok {
				index[point.Value.String()] = len(rows)
				rows = append(rows, bars{words.Line(point.Value.String()), x, make([]float64, len(c.series))})
			}
			rows[index[point.Value.String()]].ps[s] += point.P
		}
	}
	numeric := c.series[0].Mean != nil
	slices.SortStableFunc(rows, func(a, b bars) int { return cmp.Or(cmp.Compare(a.x, b.x), strings.Compare(a.label, b.label)) })
	switch {
	case len(rows) <= mostRows:
	case numeric:
		rows = binned(rows)
	default:
		slices.SortStableFunc(rows, func(a, b bars) int { return cmp.Compare(slices.Max(b.ps), slices.Max(a.ps)) })
		rows = append(rows[:mostRows-1:mostRows-1], merged("other", rows[mostRows-1:]))
	}
	tallest = math.SmallestNonzeroFloat64 // so that bars that are all 0 have a scale
	for _, r := range rows {
		tallest = max(tallest, slices.Max(r.ps))
	}
	return rows, tallest
}

func merged(label string, rows []bars) bars {
	sum := bars{label: label, ps: make([]float64, len(rows[0].ps))}
	for _, r := range rows {
		for s, p := range r.ps {
			sum.ps[s] += p
		}
	}
	return sum
}

// binned gathers the thin tails into a bar each, so that a one-in-a-million explosion does not set the scale,
// and what lies between into bins of equal width.
func binned(rows []bars) (bins []bars) {
	const thin = 0.001
	from, to := 0, len(rows)
	for mass := slices.Max(rows[0].ps); mass < thin && from < to-1; mass += slices.Max(rows[from].ps) {
		from++
	}
	for mass := slices.Max(rows[to-1].ps); mass < thin && to > from+1; mass += slices.Max(rows[to-1].ps) {
		to--
	}
	if from > 0 {
		bins = append(bins, merged("≤ "+rows[from-1].label, rows[:from]))
	}
	low, width := rows[from].x, math.Ceil((rows[to-1].x-rows[from].x+1)/(mostRows-2))
	for from < to {
		end := from + 1
		for end < to && math.Floor((rows[end].x-low)/width) == math.Floor((rows[from].x-low)/width) {
			end++
		}
		label := rows[from].label
		if end-1 > from {
			label += " to " + rows[end-1].label
		}
		bins = append(bins, merged(label, rows[from:end]))
		from = end
	}
	if to < len(rows) {
		bins = append(bins, merged("≥ "+rows[to].label, rows[to:]))
	}
	return bins
}

func percent(p float64) string {
	switch {
	case p > 0 && p < 0.00005:
		return "<0.01%"
	case p < 1-1e-12 && p >= 0.99995:
		return ">99.99%"
	}
	return fmt.Sprintf("%.2f%%", 100*p)
}

func number(x float64) string { return strconv.FormatFloat(math.Round(100*x)/100+0, 'f', -1, 64) }

// oddsNotes words how a series was had, and what there is to know beside its bars.
func oddsNotes(s view.Odds) []string {
	notes := []string{"exact"}
	if s.Trials > 0 {
		notes[0] = fmt.Sprintf("sampled from %d trials; ± gives a 95%% interval", s.Trials)
	}
	if s.Mean != nil {
		mean, q := "mean "+number(*s.Mean), s.Percentiles
		if s.Trials > 0 {
			variance := 0.0
			for _, point := range s.Outcomes {
				x, _ := point.Value.Number()
				variance += point.P * (x - *s.Mean) * (x - *s.Mean)
			}
			mean += " ±" + number(1.96*math.Sqrt(variance/float64(s.Trials)))
		}
		notes = append(notes, fmt.Sprintf("%s; percentiles 5: %s, 25: %s, 50: %s, 75: %s, 95: %s", mean, number(q[5]), number(q[25]), number(q[50]), number(q[75]), number(q[95])))
	}
	if s.Refused > 0 {
		notes = append(notes, "a command was refused, and skipped, in "+percent(s.Refused))
	}
	if s.Unanswered > 0 {
		notes = append(notes, "a question was left open in "+percent(s.Unanswered))
	}
	return notes
}

func chance(s view.Odds, p float64) string {
	low, high := s.Interval(p)
	return Chance(view.Estimate{Value: p, Low: low, High: high})
}

// A Plot is a histogram for a screen that draws the bars itself.
type Plot struct {
	Title string
	Bars  []Bar
	// Warnings are to be read before the bars, and Notes after them.
	Warnings, Notes []string
}

// A Bar is one row of a Plot. Its Length is out of 100.
type Bar struct {
	Label, Figure string
	Length        float64
}

// PlotOf has the same rows and figures as Histogram.
func PlotOf(odds view.Odds) Plot {
	plot := Plot{Title: odds.Of, Notes: oddsNotes(odds)}
	rows, tallest := chart{series: []view.Odds{odds}}.rows()
	for _, row := range rows {
		plot.Bars = append(plot.Bars, Bar{row.label, chance(odds, row.ps[0]), math.Round(1000*row.ps[0]/tallest) / 10})
	}
	return plot
}

// Histogram draws odds in 78 columns.
func Histogram(all []view.Odds) string {
	var pages []string
	for _, c := range chartsOf(all) {
		rows, tallest := c.rows()
		labels := 0
		for _, r := range rows {
			labels = min(20, max(labels, words.Width(r.label)))
		}
		column := min(56, (76-labels)/len(c.series))
		lines, heading := []string{c.title}, strings.Repeat(" ", labels+2)
		for _, s := range c.series {
			heading += words.Pad("  "+s.Rules, column)
		}
		if len(c.series) > 1 {
			lines = append(lines, strings.TrimRight(heading, " "))
		}
		for _, r := range rows {
			label := strings.TrimRight(words.Pad(r.label, labels), " ")
			line := strings.Repeat(" ", 2+labels-words.Width(label)) + label
			for i, s := range c.series {
				figure := fmt.Sprintf("%*s ", words.Width(chance(s, 1))+2, chance(s, r.ps[i]))
				line += words.Pad(figure+chanceBar(r.ps[i]/tallest, column-words.Width(figure)), column)
			}
			lines = append(lines, strings.TrimRight(line, " "))
		}
		for _, s := range c.series {
			for _, note := range oddsNotes(s) {
				if len(c.series) > 1 {
					note = s.Rules + ": " + note
				}
				lines = append(lines, "  "+note)
			}
		}
		pages = append(pages, strings.Join(lines, "\n"))
	}
	return strings.Join(pages, "\n\n")
}

func chanceBar(share float64, width int) string {
	eighths := int(math.Round(share * float64(8*max(0, width))))
	return strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}

// Blue and orange stay apart for colour-blind readers and in grey print.
var colours = []string{"#0072b2", "#e69f00", "#009e73", "#cc79a7"}

const (
	imageWidth = 720
	margin     = 24
	barsFrom   = 150
	barsWidth  = 440
	barHeight  = 14
	lineHeight = 19
)

type canvas struct {
	bytes.Buffer
	y int
}

func (c *canvas) text(x, y int, attributes, text string) {
	text = strings.NewReplacer("\ufffe", "", "\uffff", "").Replace(words.Line(text)) // XML has no way to write these
	fmt.Fprintf(c, `<text x="%d" y="%d" %s>%s</text>`+"\n", x, y, attributes, html.EscapeString(text))
}

func (c *canvas) box(x, y int, width float64, series int) {
	fmt.Fprintf(c, `<rect x="%d" y="%d" width="%.1f" height="%d" fill="%s"/>`+"\n", x, y, width, barHeight-1, colours[series%len(colours)])
}

func (c *canvas) draw(chart chart) {
	c.y += 2 * lineHeight
	c.text(margin, c.y, `font-size="18" font-weight="bold"`, words.Clip(chart.title, 64))
	for i, s := range chart.series {
		c.y += lineHeight + 4
		c.box(margin, c.y-barHeight+3, barHeight-1, i)
		for n, note := range oddsNotes(s) {
			if n == 0 {
				note = words.Clip(s.Rules, 40) + ": " + note
			} else {
				c.y += lineHeight - 2
			}
			c.text(margin+barHeight+6, c.y, `fill="#444"`, note)
		}
	}
	c.y += lineHeight
	rows, tallest := chart.rows()
	top := c.y
	for _, r := range rows {
		c.text(barsFrom-8, c.y+barHeight*len(r.ps)/2+4, `text-anchor="end"`, words.Clip(r.label, 18))
		for i, p := range r.ps {
			c.box(barsFrom, c.y, barsWidth*p/tallest, i)
			c.text(barsFrom+int(barsWidth*p/tallest)+5, c.y+barHeight-3, `font-size="11" fill="#444"`, chance(chart.series[i], p))
			c.y += barHeight
		}
		c.y += 3 * len(r.ps)
	}
	fmt.Fprintf(c, `<path d="M%d %dV%d" stroke="#888"/>`+"\n", barsFrom, top-3, c.y)
}

// HistogramSVG draws odds as an image, one expression under another.
func HistogramSVG(all []view.Odds) []byte { return image(nil, all, nil) }

func (c *canvas) lines(lines []string, fill string) {
	for _, line := range lines {
		c.y += lineHeight
		c.text(margin, c.y+lineHeight/2, `fill="`+fill+`"`, line)
	}
}

// image draws charts, with some lines of text over and under them.
func image(warnings []string, all []view.Odds, notes []string) []byte {
	var body canvas
	body.lines(warnings, "#8a4b00")
	for _, chart := range chartsOf(all) {
		body.draw(chart)
	}
	body.lines(notes, "#444")
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" role="img" font-family="sans-serif" font-size="13" fill="#111">
<title>Odds</title>
<rect width="100%%" height="100%%" fill="#fff"/>
%[3]s</svg>
`, imageWidth, body.y+margin, body.Bytes())
}
