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
)

type serveCommand struct {
	tableFlags
	Resume bool   `xor:"start" help:"Go on with the last table."`
	Demo   bool   `xor:"start" help:"Start with a small party."`
	Listen string `placeholder:"ADDRESS" help:"The host and port to listen on. The default is port 7320, or any other if that is taken."`
	Share  bool   `help:"Let in other devices on this network, such as the players' phones."`
	JSON   bool   `name:"json" help:"Print the two links as one line of JSON, and open no browser."`
}

func (serveCommand) Help() string {
	return `The GM's screen opens in your browser, and shows the players' link. It runs until you press Ctrl-C.

Examples:

    houserule serve --demo
    houserule serve --rules srd5e --campaign friday.campaign --share
    houserule serve --resume`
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
	files := &fence.Fence{Folder: s.folder(state)}
	table, resumed, err := s.openWith(files.Options(), c)
	if err != nil {
		return err
	}
	defer c.close(table)
	files.Close(table.Ruleset())
	if s.Demo && !resumed {
		_, err = playDemo(table)
		if err != nil {
			return err
		}
	}
	config := web.Config{Table: table, Fence: files, Listener: listener, Secret: secret, Played: state.mark, Unnamed: string(state)}
	if table.Path() == "" {
		return state.keepUnnamed(table, func() error { return s.serve(config, c) })
	}
	return s.serve(config, c)
}

// folder is the campaign's, or for a table with no name of its own, the working folder.
func (s serveCommand) folder(state stateFolder) string {
	folder := filepath.Dir(s.Campaign)
	if sameSource(folder, string(state)) || sameSource(folder, ".") {
		return "."
	}
	return folder
}

func (s serveCommand) serve(config web.Config, c console) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	server := web.New(config)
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
