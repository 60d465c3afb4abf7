package web

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/houserule-dev/houserule/cmd/internal/pages"
	"github.com/houserule-dev/houserule/cmd/internal/workshop"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

// A hub is the table in play, with all that the screens show beside it. Its lock is never held while writing to a
// browser, so a stalled viewer holds up nobody.
type hub struct {
	Config
	workshop *workshop.Workshop

	mu    sync.Mutex
	table *runtime.Table
	// run differs for each table that is opened, so that what a page meant for one never reaches another.
	run       string
	log       log
	proposals proposals
	// trustsPlayers lets them act on their own turns without approval.
	trustsPlayers bool
	// picked has the characters that players have played as, by every name that they had then.
	picked  map[string]int64
	edits   ruleEdits
	handout handoutOf
	// shelves has the house rules that come with each game whose Rules dialog has been opened.
	shelves map[string][]houseRule

	// These are read or drawn once for each change, however many are watching.
	gmView      func() runtime.View
	playersView func() playersPage
	drawn       map[region]string
	// changed is closed and replaced at each change.
	changed chan struct{}
}

func newHub(config Config) *hub {
	h := &hub{Config: config, shelves: map[string][]houseRule{}, changed: make(chan struct{})}
	play := func(line string) (runtime.Reply, error) { return h.play(context.Background(), line, "") }
	h.workshop = workshop.New(workshop.Host{Fence: h.Fence, Lock: &h.mu, Table: func() *runtime.Table { return h.table }, Play: play})
	h.setTable(config.First)
	return h
}

// setTable makes a table the one in play.
func (h *hub) setTable(table *runtime.Table) {
	h.table, h.run = table, rand.Text()
	h.log.restart(table)
	h.proposals.all, h.picked, h.edits = nil, map[string]int64{}, ruleEdits{}
	h.announce()
}

// announce wakes every viewer.
func (h *hub) announce() {
	h.gmView, h.playersView, h.drawn = sync.OnceValue(h.table.View), sync.OnceValue(h.readForPlayers), map[region]string{}
	close(h.changed)
	h.changed = make(chan struct{})
}

func (h *hub) close() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.log.cancelAll()
	return h.table.Close()
}

func (h *hub) rules() *model.Ruleset { return h.table.Ruleset().Model() }

// turnField is sent with a line that ends a turn, and says which.
const turnField = "turn"

func turnOf(round int64, who string) string { return fmt.Sprint(round, " ", who) }

func (h *hub) turn() string {
	round, who := h.table.Turn()
	return turnOf(int64(round), who)
}

// play carries out a line. by is the character whose player asked for it, if one did.
func (h *hub) play(ctx context.Context, line, by string) (runtime.Reply, error) {
	answer := h.table.Background(line)
	if answer != nil {
		return runtime.Reply{}, h.workInBackground(ctx, line, answer)
	}
	before := h.progress()
	reply, err := h.table.Do(ctx, line)
	if err == nil && reply.Text != "" {
		h.record(line, by, reply, before)
	}
	return reply, err
}

// progress is how far a table has got, to tell afterwards what a command did.
type progress struct {
	commands int
	waits    bool
	path     string
}

func (h *hub) progress() progress {
	return progress{h.table.Commands(), h.table.Waiting() != "", h.table.Path()}
}

// record shows a command that has been stored.
func (h *hub) record(line, by string, reply runtime.Reply, before progress) {
	h.announce()
	e := &entry{Entry: runtime.Entry{Line: line, Reply: reply.Spans}, By: by, Changed: reply.Events != nil}
	if reply.Quit {
		e.Reply = []runtime.Span{{Text: "close this tab whenever you like; Ctrl-C in the terminal stops the table"}}
	}
	h.log.addPlayed(e, h.table, before, h.progress())
	h.proposals.lapse(h.turn())
	if before.path != h.table.Path() {
		h.dropUnnamed(before.path)
	}
	h.noteEdits()
	h.markPlayed()
}

// workInBackground answers a slow line without the lock, and shows it in the log meanwhile.
func (h *hub) workInBackground(ctx context.Context, line string, answer func(context.Context) (runtime.Reply, error)) error {
	const mostRunning = 2
	if len(where(h.log.Entries, (*entry).Running)) >= mostRunning {
		return errors.New("two calculations are running already; wait for one, or cancel it in the log")
	}
	ctx, cancel := context.WithCancel(ctx)
	e := &entry{Entry: runtime.Entry{Line: line}, cancel: cancel}
	h.log.add(e)
	go func() {
		defer cancel()
		reply, err := answer(ctx)
		h.mu.Lock()
		defer h.mu.Unlock()
		e.finish(reply, err)
		h.announce()
	}()
	return nil
}

// locked runs a handler with the hub locked.
func (h *hub) locked(handle pages.Handler) pages.Handler {
	return func(r *http.Request) (pages.Answer, error) {
		h.mu.Lock()
		defer h.mu.Unlock()
		return handle(r)
	}
}

// completer answers with the ways to go on with a line, as it is typed by a player's character or by the GM.
func (h *hub) completer(complete func(who, line string) []string) pages.Handler {
	const most, longest = 40, 1000
	return h.locked(func(r *http.Request) (pages.Answer, error) {
		lines := complete(r.FormValue("as"), words.Clip(r.FormValue("line"), longest))
		return pages.JSON(append([]string{}, lines[:min(most, len(lines))]...))
	})
}

// An outcome is what the page that asked for a change is told. What it did reaches every page by the stream.
type outcome struct {
	Line        string   `json:"line,omitzero"`
	Error       string   `json:"error,omitzero"`
	Suggestions []string `json:"suggestions,omitzero"`
	// Previews tells the GM what each of those would do.
	Previews []string `json:"previews,omitzero"`
	// Force is the line that overrules a refusal, and Words a player's line that can still be sent as it is.
	Force string `json:"force,omitzero"`
	Words string `json:"words,omitzero"`
	// Download is the address of a file that the request wrote.
	Download string `json:"download,omitzero"`

	key string
}

var errRestarted = errors.New("the table was restarted or another was opened, so this may or may not have happened; look at the log, and send it again if need be")

// once makes a change with the hub locked, and only once, however often a request with the same Idempotency-Key is
// sent. A page's keys start with the run that it last heard from, since what it sends is meant for that table alone.
// Each route remembers its own, so a player cannot ask for the GM's.
func (h *hub) once(change func(*http.Request) (outcome, error)) pages.Handler {
	const mostRemembered = 2000
	var made []outcome
	apply := func(r *http.Request) (outcome, error) {
		h.mu.Lock()
		defer h.mu.Unlock()
		key := words.Clip(r.Header.Get("Idempotency-Key"), 200)
		if at := slices.IndexFunc(made, func(o outcome) bool { return o.key == key }); at >= 0 && key != "" {
			return made[at], nil
		}
		if run, _, isFromPage := strings.Cut(key, " "); isFromPage && run != h.run {
			return outcome{}, errRestarted
		}
		o, err := change(r.WithContext(context.WithoutCancel(r.Context()))) // a sender who hangs up will ask again what became of it
		if err == nil {
			made = append(made[max(0, len(made)-mostRemembered):], outcome{key: key, Line: words.Clip(o.Line, 1000), Download: o.Download})
			h.announce()
		}
		return o, err
	}
	return func(r *http.Request) (pages.Answer, error) { return pages.JSON(withError(apply(r))) }
}

// withError takes some milliseconds over suggestions, and so is called without the lock.
func withError(o outcome, err error) outcome {
	if err == nil {
		return o
	}
	o.Error = err.Error()
	if errors.Is(err, runtime.ErrRefused) {
		o.Force = "force " + o.Line
	}
	lines, previews := runtime.SuggestionsWithPreviews(err)
	for i, line := range lines {
		wouldShow := strings.HasPrefix(o.Line, secretly) && !strings.HasPrefix(line, secretly)
		if line != o.Force && !wouldShow {
			o.Suggestions, o.Previews = append(o.Suggestions, line), append(o.Previews, previews[i])
		}
	}
	return o
}

// A region is a part of a page that is kept live. Its template draws one element, whose id says where it goes. who is
// set if it differs with the player's character.
type region struct{ template, who string }

// A viewer is an open page. read gives the data of its regions' templates, and is called with the hub locked.
type viewer struct {
	regions []region
	read    func() any
	// greeted is the run that it last heard of, and sent how it last saw each region.
	greeted string
	sent    map[region]string
}

// stream sends every region, and then each one that changes. Nothing is queued for a viewer: one who falls behind
// skips to the table as it then stands, and so does one who connects again.
func (h *hub) stream(w http.ResponseWriter, r *http.Request, read func() any, regions ...region) {
	pulse := time.NewTicker(5 * time.Second) // for a quiet stream to say that it is alive
	defer pulse.Stop()
	v := &viewer{regions: regions, read: read, sent: map[region]string{}}
	for {
		news, changed, err := h.newsFor(v)
		if err != nil || pages.Send(w, news) != nil {
			return
		}
		select {
		case <-changed:
		case <-pulse.C:
			v.greeted = ""
		case <-r.Context().Done():
			return
		}
	}
}

// newsFor gives the events that bring a viewer up to date. changed is closed once there may be more.
func (h *hub) newsFor(v *viewer) (news string, changed <-chan struct{}, err error) {
	const mostDrawn = 1000 // anyone can ask to watch as a name that nobody has
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.drawn) > mostDrawn {
		clear(h.drawn)
	}
	if v.greeted != h.run {
		news, v.greeted = "retry: 1000\nevent: hello\ndata: "+h.run+"\n\n", h.run
	}
	read := sync.OnceValue(v.read)
	for _, part := range v.regions {
		if h.drawn[part] == "" && err == nil {
			h.drawn[part], err = templates.Region(part.template, read())
		}
		if v.sent[part] != h.drawn[part] {
			news, v.sent[part] = news+h.drawn[part], h.drawn[part]
		}
	}
	return news, h.changed, err
}

// where gives a copy of a list with only what is wanted.
func where[T any](all []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(one T) bool { return !wanted(one) })
}

// first finds what is wanted in a list, or gives the zero value.
func first[T any](all []T, wanted func(T) bool) (found T) {
	if at := slices.IndexFunc(all, wanted); at >= 0 {
		found = all[at]
	}
	return found
}
