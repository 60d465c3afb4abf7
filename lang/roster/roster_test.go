package roster_test

import (
	"fmt"
	"testing"

	"github.com/houserule-dev/houserule/lang/roster"
)

func table() *roster.Roster {
	var people []roster.Person
	for i, name := range []string{"Zoë", "Wolf 10", "Wolf 2", "Wolf", "Wolf 1", "Goblin #2", "Wolfgang"} {
		people = append(people, roster.Person{ID: int64(i + 1), Name: name})
	}
	return roster.New(people, []roster.Group{{Name: "Team #1", Members: []int64{1, 7}}})
}

func TestResolve(t *testing.T) {
	for text, want := range map[string]string{
		"zoe": "[1]", "wolf_2": "[3]", "Wolf": "[4]", "team #1": "[1 7]", "ALL": "[1 2 3 4 5 6 7]",
		"Wolf *": "[4 5 3 2]", "Wolf 1-2": "[5 3]", "Wolf 2 – 10": "[3 2]", "Wol": "[]", "Cat 1-2": "[]",
	} {
		ids, err := table().Resolve(text)
		if fmt.Sprint(ids) != want || err != nil {
			t.Errorf("%s: got %v (%v), want %s", text, ids, err, want)
		}
	}
	for _, text := range []string{"Wolf 1-11", "Wolf 3-9", "Wolf 2-1"} {
		_, err := table().Resolve(text)
		if fmt.Sprint(err) != text+" is not a range at this table; the numbers run from 1 to 10" {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestPartOfANumberIsNoPrefix(t *testing.T) {
	for text, want := range map[string]int{"wolf": 5, "wolfg": 1, "Wolf 1": 1, "": 0, "olf": 0} {
		if got := len(table().Prefixed(text)); got != want {
			t.Errorf("%q starts %d names, want %d", text, got, want)
		}
	}
}

func TestHasNamesakes(t *testing.T) {
	for name, want := range map[string]bool{"wolf": true, "Goblin": true, "Team": true, "Zoë": false, "Wol": false, "Wolf 1": false} {
		if table().HasNamesakes(name) != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}

func TestAChangeLeavesTheOldRosterAlone(t *testing.T) {
	old := table()
	changed := old.With(8, "Wolf 11").Without("zoe")
	_, inOld := old.Find("Zoë")
	_, inChanged := changed.Find("Zoë")
	if !inOld || inChanged || old.Highest("Wolf") != 10 || changed.Highest("Wolf") != 11 {
		t.Errorf("old %v, changed %v", old.Names(), changed.Names())
	}
}

func TestSpeltQuotesOnlyWhatNeedsIt(t *testing.T) {
	for _, name := range []string{"Dragon, Young", "Bow and Arrow", "Salt & Pepper", "Goblin #2", "A;B", "Sam Jr.", "Sword -1", "Force Ghost", "Wait Until Dark"} {
		if got := roster.Spelt(name); got != `"`+name+`"` {
			t.Errorf("%s needs quotes, got %s", name, got)
		}
	}
	for _, name := range []string{"Wolf 2", "Sandy", "Jean-Luc", "Dr. No", "O'Neil", "Notebook", "Wolf (big)", "R&D", "黑龙"} {
		if got := roster.Spelt(name); got != name {
			t.Errorf("%s needs no quotes, got %s", name, got)
		}
	}
}
