package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"rsc.io/qr"

	"github.com/houserule-dev/houserule/cmd/internal/pages"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime"
)

// A gmPage is what the GM's screen shows.
type gmPage struct {
	runtime.View
	Rules           *model.Ruleset
	Title, Campaign string
	Saved           bool
	Questions       []question
	Proposals       []*proposal
	Edits           ruleEdits
	Log             *log
	// Turn tells the turn from any other.
	Turn       string
	Harm, Heal *quickAction

	// Run and Panel are only for the whole page.
	Run   string
	Panel panel
}

func (h *hub) gmPage() gmPage {
	p := gmPage{
		View: h.gmView(), Rules: h.rules(), Title: titleOf(h.rules()), Campaign: h.campaign(), Saved: h.table.Path() != "",
		Questions: h.gmForms(nil).questions("do"), Proposals: where(h.proposals.all, (*proposal).waits), Edits: h.edits, Log: &h.log, Turn: h.turn(),
	}
	p.Cards = inOrder(p.View)
	p.Harm, p.Heal = quickActions(p.Rules)
	return p
}

func (h *hub) gmForms(query url.Values) forms {
	f := formsFor(h.rules(), h.gmView(), query)
	f.table, f.atOnce = h.table, true
	return f
}

func (h *hub) showGM(*http.Request) (pages.Answer, error) {
	p := h.gmPage()
	p.Run, p.Panel = h.run, h.gmForms(nil).panel()
	return templates.Page("gm", p)
}

func (h *hub) streamGM(w http.ResponseWriter, r *http.Request) {
	h.stream(w, r, func() any { return h.gmPage() }, region{"gm-status", ""}, region{"gm-alerts", ""}, region{"gm-roster", ""}, region{"gm-log", ""})
}

func (h *hub) showPanel(r *http.Request) (pages.Answer, error) {
	return templates.Page("panel", h.gmForms(r.Form).panel())
}

func (h *hub) showDialog(r *http.Request) (pages.Answer, error) {
	switch r.FormValue("form") {
	case "campaigns":
		return templates.Page("campaigns", h.campaignsPage())
	case "rules":
		return templates.Page("rules", h.rulesPage())
	}
	return h.gmForms(r.Form).dialog(r)
}

// An invitation is the players' link, with its QR code as the path of an SVG image.
type invitation struct {
	Link            string
	Shared, Trusted bool
	Size            int
	Path            string
}

func (s *Server) showInvitation(*http.Request) (pages.Answer, error) {
	const margin = 4 // which a scanner needs
	code, err := qr.Encode(s.Links().Players, qr.M)
	if err != nil {
		return pages.Answer{}, err
	}
	var path strings.Builder
	for y := range code.Size {
		for x := range code.Size {
			if code.Black(x, y) {
				fmt.Fprintf(&path, "M%d %dh1v1h-1z", x+margin, y+margin)
			}
		}
	}
	return templates.Page("invitation", invitation{s.Links().Players, s.listener.shared, s.hub.trustsPlayers, code.Size + 2*margin, path.String()})
}

// forceField is sent with a form that the GM wants played whatever the rules say.
const forceField = "the-force"

// command plays what the GM typed or clicked.
func (h *hub) command(r *http.Request) (o outcome, err error) {
	if r.PostForm.Has(turnField) && r.PostFormValue(turnField) != h.turn() {
		return o, errors.New("that turn had ended already")
	}
	o, err = h.gmLine(h.gmForms(r.URL.Query()), r.PostForm)
	if err != nil {
		return outcome{}, err
	}
	if !r.PostForm.Has("line") {
		o.Line = h.table.Unquoted(o.Line)
	}
	if r.PostForm.Has(forceField) {
		o.Line = "force " + o.Line
	}
	forced := first(h.proposals.all, func(p *proposal) bool { return p.waits() && !p.IsWords && "force "+p.Line == o.Line })
	if forced != nil {
		return o, h.playProposal(r.Context(), forced, o.Line)
	}
	before := h.table.Ruleset()
	_, err = h.play(r.Context(), o.Line, "")
	if h.table.Ruleset() != before { // which may have undone or redone an adoption
		err = h.workshop.Follow(before, h.table.Ruleset())
		h.noteEdits()
	}
	return o, err
}

// gmLine spells what any of the GM's controls has sent. Those that are named here stand on a page, and not in a form's own dialog.
func (h *hub) gmLine(f forms, entered url.Values) (o outcome, err error) {
	switch f.kind {
	case "quick":
		o.Line, err = f.quickLine(entered)
	case "before", "after":
		o.Line, err = f.moveLine()
	case "answer":
		o.Line, err = f.answerOf(f.query.Get("who"), entered)
		o.Line = "choose " + o.Line + " for " + spellWho(f.who...)
	case "house":
		o.Line = h.houseRulesLine(f.name, entered.Has("ticked"))
	case "option":
		o.Line, err = form{start: "option " + f.name, Fields: []field{typed("value", "")}}.line(entered)
	case "save":
		_, err = h.Fence.Path(campaignFile(entered.Get("name")))
		o.Line = "save " + quoted(campaignFile(entered.Get("name")))
	case "export": // which replaces no file
		file, unfit := h.Fence.FreeName(entered.Get("file"), nil)
		entered.Set("file", file)
		o.Download = "download?file=" + url.QueryEscape(file)
		o.Line, err = f.line(entered)
		err = cmp.Or(unfit, err)
	default:
		o.Line, err = f.line(entered)
	}
	return o, err
}

func (h *hub) showWhy(r *http.Request) (pages.Answer, error) {
	e := h.log.find(idOf(r))
	if e == nil {
		return pages.Answer{}, errors.New("that command is no longer on the screen")
	}
	return templates.Page("why", e.why(h.rules()))
}

func (h *hub) cancel(r *http.Request) (outcome, error) {
	if e := h.log.find(idOf(r)); e != nil && e.Running() {
		e.cancel()
	}
	return outcome{}, nil
}

func (h *hub) showOlder(*http.Request) (outcome, error) { return outcome{}, h.log.showOlder(h.table) }

// idOf gives 0, which nothing has, for an id that is no number.
func idOf(r *http.Request) int {
	id, _ := strconv.Atoi(r.PathValue("id"))
	return id
}
