package web

import (
	"context"
	"errors"
	"net/http"

	"github.com/houserule-dev/houserule/cmd/internal/workshop"
	"github.com/houserule-dev/houserule/runtime"
)

const workshopPath = "/workshop"

func (h *hub) workshop() *workshop.Workshop {
	do := func(use func(*runtime.Table, func(line string) (runtime.Reply, error)) error) error {
		h.mu.Lock()
		defer h.mu.Unlock()
		return use(h.table, func(line string) (runtime.Reply, error) { return h.play(context.Background(), line, "") })
	}
	return workshop.New(workshop.Host{Folder: h.fence.Folder, Allow: h.fence.Allow, Do: do})
}

// commandWithFiles is command, and has the workshop's file follow if that undoes or redoes an adoption.
func (s *Server) commandWithFiles(ctx context.Context, r *http.Request) (outcome, error) {
	before := s.hub.table.Ruleset()
	o, err := s.command(ctx, r)
	if after := s.hub.table.Ruleset(); after != before {
		err = errors.Join(err, s.workshop.Follow(before, after))
		s.hub.noteEdits()
	}
	return o, err
}
