package runtime_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/runtime"
)

const small = "testdata/small.hcl"

// wantEvents compares events with JSON, leaving out their wording, which is no promise.
func wantEvents(t *testing.T, line string, events []runtime.Event, want string) {
	t.Helper()
	data, err := json.Marshal(events)
	must(t, err)
	var got, wanted []map[string]any
	must(t, json.Unmarshal(data, &got))
	must(t, json.Unmarshal([]byte("["+want+"]"), &wanted))
	for _, e := range got {
		if e["text"] == "" {
			t.Errorf("%s: an event has no words: %v", line, e)
		}
		delete(e, "text")
	}
	if !slices.EqualFunc(got, wanted, func(a, b map[string]any) bool { return maps.EqualFunc(a, b, reflect.DeepEqual) }) {
		t.Errorf("%s:\n got %v\nwant %v", line, got, wanted)
	}
}

func TestEventsOfEachType(t *testing.T) {
	for _, c := range []struct{ before, line, want string }{
		{"", "add Cy", `{"type":"added","who":"Cy"}`},
		{"", "remove Bo", `{"type":"removed","who":"Bo"}`},
		{"", "rename Bo to Cy", `{"type":"renamed","who":"Cy","name":"Bo"}`},
		{"", "group pair Al, Bo", `{"type":"group","name":"pair","members":["Al","Bo"]}`},
		{"group pair Al, Bo", "ungroup pair", `{"type":"group","name":"pair","members":[]}`},
		{"dice 3 2", "stab Al for 2d6+1", `{"type":"roll","dice":"2d6+1","faces":[3,2],"total":6},
			{"type":"stat","who":"Al","stat":"hp","from":10,"to":4,"rule":"action.stab.wound"}`},
		{"dice 1", "stab Al for 1d4", `{"type":"roll","dice":"1d4","faces":[1],"total":1}, {"type":"raised","from":1,"to":2},
			{"type":"stat","who":"Al","stat":"hp","from":10,"to":8,"rule":"action.stab.wound"}`},
		{"", "set Al hp 0", `{"type":"stat","who":"Al","stat":"hp","from":10,"to":0},
			{"type":"threshold","who":"Al","rule":"threshold.falling"},
			{"type":"condition","who":"Al","condition":"down","from":0,"to":1,"rule":"threshold.falling"},
			{"type":"stat","who":"Al","stat":"guard","from":2,"to":0,"rule":"threshold.falling"}`},
		{"inflict down on Al", "set Al guard 7", `{"type":"base","who":"Al","stat":"guard","from":2,"to":7}`},
		{"", "set Al friends Bo", `{"type":"stat","who":"Al","stat":"friends","from":[],"to":["Bo"]}`},
		{"inflict fear 2 on Al", "inflict fear on Al", `{"type":"condition","who":"Al","condition":"fear","from":2,"to":3}`},
		{"inflict fear 2 on Al", "clear fear from Al", `{"type":"condition","who":"Al","condition":"fear","from":2,"to":0}`},
		{"inflict cut on Al", "deepen Al", `{"type":"detail","who":"Al","condition":"cut","detail":"depth","from":1,"to":2,"rule":"action.deepen.twist"},
			{"type":"said","rule":"action.deepen.twist"}`},
		{"", "give 2 shield to Al", `{"type":"item","who":"Al","item":"shield","from":0,"to":2}`},
		{"give shield to Al", "Al equips shield", `{"type":"equipped","who":"Al","item":"shield","from":false,"to":true},
			{"type":"stat","who":"Al","stat":"guard","from":2,"to":5}`},
		{"", "charge Al", `{"type":"question","who":"Al","name":"toll","rule":"action.charge.demand"}`},
		{"", "initiative Bo 12", `{"type":"initiative","members":["Bo"],"to":12}`},
		{"initiative Bo 12", "start fight", `{"type":"order","members":["Bo","Al"]}, {"type":"turn","who":"Bo","round":1}`},
		{"start fight with Al", "Bo joins", `{"type":"joined","who":"Bo"}, {"type":"order","members":["Al","Bo"]}`},
		{"start fight", "Bo leaves", `{"type":"left","who":"Bo"}, {"type":"order","members":["Al"]}`},
		{"add Cy; inflict down on Bo; start fight", "next turn", `{"type":"turn","who":"Bo","round":1}, {"type":"skipped","who":"Bo"}, {"type":"turn","who":"Cy","round":1}`},
		{"", "end scene", `{"type":"ended","name":"scene"}`},
		{"", "wait 1 minute", `{"type":"time","from":0,"to":60000}`},
		{"", "option bite 3", `{"type":"option","option":"bite","from":2,"to":3}`},
		{"", "show", ``},
	} {
		wantEvents(t, c.line, play(t, newTable(t, small, "add Al", "add Bo", c.before), c.line).Events, c.want)
	}
}

func eventOfType(t *testing.T, reply runtime.Reply, kind string) runtime.Event {
	t.Helper()
	at := slices.IndexFunc(reply.Events, func(e runtime.Event) bool { return e.Type == kind })
	if at < 0 {
		t.Fatalf("no %s among %+v", kind, reply.Events)
	}
	return reply.Events[at]
}

func TestEventsOfArithmeticOverrulingAndRules(t *testing.T) {
	table := newTable(t, "ffviii", ehlric)
	sum := eventOfType(t, play(t, table, "apply 14 to Ehlric"), "sum")
	if parts := sum.Terms.Parts; sum.Terms.Op != "subtract" || parts[0].Value != "14" || parts[1].Caption != "Toughness" || sum.Total.String() != "4" {
		t.Errorf("got %+v, want 14 − 10 Toughness = 4", sum.Terms)
	}
	if e := eventOfType(t, play(t, table, "rules nova"), "rules"); e.Name != "nova" {
		t.Errorf("got %+v", e)
	}
	forced := play(t, newTable(t, small, "add Al", "inflict down on Al"), "force hit Al for 1")
	if e := eventOfType(t, forced, "overruled"); e.Rule != "action.hit.standing" {
		t.Errorf("got %+v", e)
	}
}

func TestCorrectionsListTheirDifferences(t *testing.T) {
	const hp = `{"type":"stat","who":"Al","stat":"hp","from":%d,"to":%d}`
	table := newTable(t, small, "add Al", "stab Al for 3", "inflict fear 2 on Al")
	for _, c := range [][2]string{
		{"undo 2", fmt.Sprintf(hp, 7, 10) + `, {"type":"condition","who":"Al","condition":"fear","from":2,"to":0}`},
		{"redo", fmt.Sprintf(hp, 10, 7)},
		{"amend 2 stab Al for 5", fmt.Sprintf(hp, 7, 5)},
		{"what if stab Al for 2", `{"type":"stat","who":"Al","stat":"hp","from":5,"to":3,"rule":"action.stab.wound"}`},
		{"undo", fmt.Sprintf(hp, 5, 7)},
		{"undo 2", `{"type":"removed","who":"Al"}`},
	} {
		wantEvents(t, c[0], play(t, table, c[0]).Events, c[1])
	}
}

func TestALongCommandListsItsNetEffect(t *testing.T) {
	reply := play(t, newTable(t, small, "add Al hp 9000"), "repeat 3000 times stab Al for 2")
	wantEvents(t, "repeat", reply.Events, `{"type":"stat","who":"Al","stat":"hp","from":9000,"to":3000}`)
}

func TestSpansJoinToTheText(t *testing.T) {
	table, styles := newTable(t, "ffviii"), map[string]bool{}
	for _, line := range []string{
		ehlric, "add 2 Guard as soldier", "start fight", "apply 2d6+50 to Ehlric", "apply 22 to Ehlric", "why", "show", "show Ehlric",
		"undo", "log", "help", "option", "what if heal Ehlric 3", "odds of Ehlric.hp after apply 1d20 to Ehlric", "note \x1b[31m",
	} {
		reply := play(t, table, line)
		var joined strings.Builder
		for _, span := range reply.Spans {
			joined.WriteString(span.Text)
			styles[span.Style] = true
		}
		if joined.String() != reply.Text {
			t.Errorf("%s: the spans say\n%s\nand the text\n%s", line, &joined, reply.Text)
		}
	}
	if got := slices.Sorted(maps.Keys(styles)); !slices.Equal(got, []string{"", "faint", "gained", "good", "result", "warning"}) {
		t.Errorf("the styles are %q", got)
	}
}

func TestASubscriberGetsTheEventsOfTheReply(t *testing.T) {
	table := newTable(t, small, "add Al")
	var changes []runtime.Change
	table.Subscribe(func(c runtime.Change) { changes = append(changes, c) })
	reply := play(t, table, "hit Al for 1d6")
	if want := []runtime.Change{{Line: "hit Al for 1d6", Events: reply.Events}}; !reflect.DeepEqual(changes, want) {
		t.Errorf("got %+v, want %+v", changes, want)
	}
}

func TestANewOrderDoesNotBringOutAnIdleTurn(t *testing.T) {
	table := newTable(t, small, "add Al", "add Bo", "start fight", "initiative Bo 12")
	if text := play(t, table, "wait 2 rounds").Text; strings.Count(text, "'s turn") != 1 {
		t.Errorf("only the last turn is worth telling:\n%s", text)
	}
}

func TestSettingAStatRunsItsModifiers(t *testing.T) {
	reply := play(t, newTable(t, small, "add Al", "inflict down on Al"), "set Al guard 7")
	if !slices.Equal(reply.Rules, []string{"condition.down.modify.guard"}) {
		t.Errorf("got %q", reply.Rules)
	}
}
