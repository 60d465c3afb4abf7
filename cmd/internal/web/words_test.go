package web

import (
	"net/url"
	"testing"
)

func TestAFormSpellsTheWordsOfParams(t *testing.T) {
	f := serve(t, "../../../runtime/testdata/calls.hcl", "add Ana", "add Bo")
	entered, _ := url.ParseQuery("attacker=Ana&target=Bo&bonus=2&hard=true&height=1")
	const want = "Ana pokes Bo +2 with force from 1 up"
	got := f.post(f.gm+"do?form=action&name=poke", entered)
	if got.Line != want || got.Error != "" {
		t.Errorf("got %q %s, want %q", got.Line, got.Error, want)
	}
	f.expect("Bo.total == 1103")
}
