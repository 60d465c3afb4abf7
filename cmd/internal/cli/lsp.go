package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"

	"github.com/houserule-dev/houserule/cmd/internal/lsp"
	"github.com/houserule-dev/houserule/cmd/internal/screen"
)

type lspCommand struct {
	Stdio bool `hidden:"" help:"Some editors give this to every language server."`
}

func (lspCommand) Run() error {
	if screen.IsTerminal(os.Stdin) {
		return errors.New("lsp is for an editor to run; see docs/editors.md, or use houserule check --watch FILE beside any editor")
	}
	stdio := struct {
		io.Reader
		io.WriteCloser
	}{os.Stdin, os.Stdout}
	return lsp.Serve(context.Background(), stdio, filepath.Join(xdg.CacheHome, "houserule", "games"))
}
