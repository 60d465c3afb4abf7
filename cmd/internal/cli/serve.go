package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/cli/browser"

	"github.com/houserule-dev/houserule/cmd/internal/fence"
	"github.com/houserule-dev/houserule/cmd/internal/web"
	"github.com/houserule-dev/houserule/runtime"
)

type serveCommand struct {
	playFlags
	Listen string `placeholder:"ADDRESS" help:"The host and port to listen on. The default is port 7320, or any other if that is taken."`
	Share  bool   `help:"Let in other devices on this network, such as the players' phones."`
	JSON   bool   `name:"json" help:"Print the two links as one line of JSON, and open no browser."`
}

func (s serveCommand) Run(c console) (err error) {
	state := userStateFolder()
	s.Campaign, err = state.campaign(s.Campaign, s.Resume)
	if err != nil {
		return err
	}
	secret, err := state.secret()
	if err != nil {
		return fmt.Errorf("there is nowhere to keep the keys of the links: %w", err)
	}
	listener, err := web.Listen(s.Listen, s.Share)
	if err != nil {
		return err
	}
	defer listener.Close()
	files := &fence.Fence{Folder: filepath.Dir(s.Campaign)}
	if sameSource(files.Folder, string(state)) || sameSource(files.Folder, ".") {
		files.Folder = "." // a table with no name of its own has the working folder
	}
	return s.withTable(c, files.Options(), func(table *runtime.Table, _ bool) error {
		files.Close(table.Ruleset())
		return s.serve(c, web.New(web.Config{First: table, Fence: files, Listener: listener, Secret: secret, Played: state.mark, Unnamed: string(state)}))
	})
}

func (s serveCommand) serve(c console, server *web.Server) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	links := server.Links()
	if s.JSON {
		err := printJSON(links)
		if err != nil {
			return err
		}
		return server.Serve(ctx)
	}
	c.out.Printf("The GM's screen:   %s\nThe players' view: %s", links.GM, links.Players)
	if !s.Share {
		c.out.Println("Only this computer can open them; add --share for the players' phones.")
	}
	c.out.Println("Press Ctrl-C to stop.")
	// Some openers wait for the browser to close. If there is none, the link is there to copy.
	go func() { _ = browser.OpenURL(links.GM) }()
	return server.Serve(ctx)
}
