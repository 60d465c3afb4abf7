package event_test

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/houserule-dev/houserule/runtime/internal/event"
)

// A fact that Facts lacks would be written to a campaign, and then could not be read.
func TestFactsListsEveryFact(t *testing.T) {
	var declared, listed []string
	paths, _ := filepath.Glob("*.go")
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, decl := range file.Decls {
			if method, ok := decl.(*ast.FuncDecl); ok && method.Name.Name == "fact" {
				declared = append(declared, method.Recv.List[0].Type.(*ast.Ident).Name)
			}
		}
	}
	for _, fact := range event.Facts {
		listed = append(listed, reflect.TypeOf(fact).Name())
	}
	slices.Sort(declared)
	slices.Sort(listed)
	if !slices.Equal(declared, listed) {
		t.Errorf("declared %v\nlisted %v", declared, listed)
	}
}

// fill gives every field a value that is not zero, so that one which is not stored shows.
func fill(t *testing.T, v reflect.Value, depth int) {
	t.Helper()
	switch kind := v.Kind(); {
	case !v.CanSet():
		t.Errorf("an unexported %s cannot be stored", v.Type())
	case kind == reflect.String:
		v.SetString(`é "<1>"`)
	case kind == reflect.Bool:
		v.SetBool(true)
	case v.CanInt():
		v.SetInt(1)
	case v.CanUint():
		v.SetUint(1)
	case kind == reflect.Struct:
		for _, field := range v.Fields() {
			fill(t, field, depth)
		}
	case depth == 0: // terms hold terms
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(t, v.Elem(), depth-1)
	case kind == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(t, v.Index(0), depth-1)
	default:
		t.Errorf("cannot fill a %s", v.Type())
	}
}

func TestEveryFactSurvivesStoring(t *testing.T) {
	for _, sample := range event.Facts {
		fact := reflect.New(reflect.TypeOf(sample)).Elem()
		fill(t, fact, 4)
		want := event.Event{Who: event.Person{ID: 2, Name: "Al"}, Rule: "action.hit", Depth: 3, What: fact.Interface().(event.Fact)}
		data, err := json.Marshal(want)
		if err != nil {
			t.Fatal(err)
		}
		var got event.Event
		err = json.Unmarshal(data, &got)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s came back as %+v, %v", data, got, err)
		}
	}
}

// Campaigns hold the names of the Go types, so renaming one would lose their entries.
func TestStoredNamesStillRead(t *testing.T) {
	for _, name := range []string{
		"Entered", "Fired", "Consulted", "Assigned", "Sum", "Roll", "Faces", "Raised", "Stat", "Condition", "Detail", "Item",
		"Equipped", "Added", "Removed", "Renamed", "Grouped", "Initiative", "Order", "Joined", "Withdrew", "Turn", "Skipped", "Time",
		"Ended", "Said", "Refused", "Overruled", "Noted", "Asked", "Limited", "Absent", "Queued", "Imported", "RulesChanged", "Option",
	} {
		if err := json.Unmarshal([]byte(`{"type":"`+name+`","what":{}}`), new(event.Event)); err != nil {
			t.Error(err)
		}
	}
	if json.Unmarshal([]byte(`{"type":"Unheard","what":{}}`), new(event.Event)) == nil {
		t.Error("an unknown type was read as something")
	}
}
