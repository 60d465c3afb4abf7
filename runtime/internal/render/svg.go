package render

import (
	"bytes"
	"fmt"
	"html"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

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
func HistogramSVG(all []view.Odds) []byte { return image(all, nil) }

// image draws charts, with some lines of text under them.
func image(all []view.Odds, notes []string) []byte {
	var body canvas
	for _, chart := range chartsOf(all) {
		body.draw(chart)
	}
	for _, note := range notes {
		body.y += lineHeight
		body.text(margin, body.y+lineHeight/2, `fill="#444"`, note)
	}
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" role="img" font-family="sans-serif" font-size="13" fill="#111">
<title>Odds</title>
<rect width="100%%" height="100%%" fill="#fff"/>
%[3]s</svg>
`, imageWidth, body.y+margin, body.Bytes())
}
