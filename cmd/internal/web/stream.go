package web

import (
	"bytes"
	"encoding/json"
	"html/template"
	"net/http"
	"time"
)

// A region is a part of a page that is kept live. Its HTML is one element, whose id says where it goes.
type region struct {
	html  template.HTML
	event []byte
}

// A regionKey names a region's template. who is set for one that differs with the player's character.
type regionKey struct{ name, who string }

// A screen lists the regions of a page, and reads what they show. It is called with the hub locked.
type screen struct {
	keys []regionKey
	read func() page
}

// regions draws what is not drawn already. changed is closed once they are out of date.
func (h *hub) regions(s screen) (run string, regions []*region, changed <-chan struct{}, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	const mostDrawn = 1000 // anyone can ask to watch as a name that nobody has
	if len(h.seen.regions) > mostDrawn {
		clear(h.seen.regions)
	}
	var shown page
	for _, key := range s.keys {
		if h.seen.regions[key] == nil && shown == nil {
			shown = s.read()
		}
		if h.seen.regions[key] == nil {
			h.seen.regions[key], err = drawRegion(key.name, shown)
		}
		if err != nil {
			return "", nil, nil, err
		}
		regions = append(regions, h.seen.regions[key])
	}
	return h.run, regions, h.changed, nil
}

func drawRegion(name string, shown page) (*region, error) {
	html, err := draw(name, shown)
	if err != nil {
		return nil, err
	}
	event := bytes.NewBufferString("event: region\ndata: ")
	encoder := json.NewEncoder(event) // JSON keeps it to one line, whatever the text holds
	encoder.SetEscapeHTML(false)
	err = encoder.Encode(html)
	event.WriteString("\n")
	return &region{html, event.Bytes()}, err
}

// pulse is how often a quiet stream says that it is alive.
const pulse = 5 * time.Second

// stream sends every region, and then each one that changes. Nothing is queued for a viewer: one who falls behind
// skips to the table as it then stands, and so does one who connects again.
func (s *Server) stream(w http.ResponseWriter, r *http.Request, watched screen) {
	w.Header().Set("Content-Type", "text/event-stream")
	ticker := time.NewTicker(pulse)
	defer ticker.Stop()
	greeted, sent := "", map[int]template.HTML{}
	for {
		run, regions, changed, err := s.hub.regions(watched)
		if err != nil {
			return
		}
		var pending [][]byte
		if run != greeted {
			pending, greeted = [][]byte{[]byte("retry: 1000\nevent: hello\ndata: " + run + "\n\n")}, run
		}
		for i, region := range regions {
			if region.html != sent[i] {
				pending = append(pending, region.event)
				sent[i] = region.html
			}
		}
		err = send(w, pending)
		if err != nil {
			return
		}
		select {
		case <-changed:
		case <-ticker.C:
			greeted = ""
		case <-r.Context().Done():
			return
		}
	}
}

// send gives up on a viewer who takes nothing for too long.
func send(w http.ResponseWriter, events [][]byte) error {
	control := http.NewResponseController(w)
	err := control.SetWriteDeadline(time.Now().Add(patience))
	if err != nil {
		return err
	}
	for _, event := range events {
		_, _ = w.Write(event) // Flush reports a failure
	}
	return control.Flush()
}
