package web

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/runtime"
)

// These fields of a form bring characters in out of the players' sight, and say how many.
const (
	unseenField = "unseen"
	countField  = "count"
)

// hideLine has the long form, which still hides where a game has taken hide WHO for an action of its own.
func hideLine(who string) string { return "hide " + who + " from the players" }

// addUnseen hides whoever a line adds in the same step, so that not even an undo shows them. If their count is dice,
// nobody can name them beforehand, and it takes a second step.
func (d *desk) addUnseen(ctx context.Context, line, count string) (played string, err error) {
	isRolled := strings.Trim(count, " 0123456789") != ""
	var reply runtime.Reply
	if isRolled {
		reply, err = d.play(ctx, line, "")
	} else {
		reply, err = d.table.Do(ctx, "what if "+line)
	}
	if err != nil {
		return "", errors.New(err.Error()) // only the words, since a suggestion or force would add them in sight
	}
	if isRolled {
		return line, d.hideNewcomers(ctx, reply)
	}
	line += "; " + hideLine(spellWho(addedBy(reply)...))
	_, err = d.play(ctx, line, "")
	return line, err
}

// hideNewcomers hides those whom a command has just added. The desk is still locked, so no page has shown them.
func (d *desk) hideNewcomers(ctx context.Context, reply runtime.Reply) error {
	const mostOnALine = 150
	for names := range slices.Chunk(addedBy(reply), mostOnALine) {
		_, err := d.play(ctx, hideLine(spellWho(names...)), "")
		if err != nil {
			return err
		}
	}
	return nil
}

func addedBy(reply runtime.Reply) (names []string) {
	for _, e := range reply.Events {
		if e.Type == "added" {
			names = append(names, e.Who)
		}
	}
	return names
}
