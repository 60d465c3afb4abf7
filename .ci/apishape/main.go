// Command apishape prints a line for all that a program can reach from the names in docs/api.md: each field, parameter and
// result, with its kind. It goes by shape and not by where a type is declared, since an alias can move that harmlessly.
package main

import (
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/rulesets"
	"github.com/houserule-dev/houserule/runtime"
)

// roots must compile against the release too, so a name is added once it is released.
var roots = map[string]any{
	"lang.Load": lang.Load, "lang.Format": lang.Format, "lang.IsRuleFile": lang.IsRuleFile, "lang.Loader": lang.Loader{},
	"lang.Ruleset": lang.Ruleset{}, "lang.Diagnostics": lang.Diagnostics{}, "lang.Analysis": lang.Analysis{},

	"rulesets.Names": rulesets.Names, "rulesets.Has": rulesets.Has, "rulesets.Files": rulesets.Files,

	"runtime.New": runtime.New, "runtime.Open": runtime.Open, "runtime.Suggestions": runtime.Suggestions, "runtime.ReadSheet": runtime.ReadSheet,
	"runtime.Histogram": runtime.Histogram, "runtime.HistogramSVG": runtime.HistogramSVG, "runtime.Compare": runtime.Compare,
	"runtime.SimulationReport": runtime.SimulationReport, "runtime.SimulationSVG": runtime.SimulationSVG,
	"runtime.ErrRefused": &runtime.ErrRefused, "runtime.ErrFault": &runtime.ErrFault, "runtime.ErrLimit": &runtime.ErrLimit,
	"runtime.Table": runtime.Table{}, "runtime.Options": runtime.Options{}, "runtime.Reply": runtime.Reply{}, "runtime.Change": runtime.Change{},
	"runtime.Card": runtime.Card{}, "runtime.Stat": runtime.Stat{}, "runtime.Status": runtime.Status{}, "runtime.Item": runtime.Item{},
	"runtime.Choice": runtime.Choice{}, "runtime.Offer": runtime.Offer{}, "runtime.Entry": runtime.Entry{}, "runtime.View": runtime.View{},
}

// belowLang matches the packages that are no part of the API.
var belowLang = regexp.MustCompile(`/lang/(command|dice|formula|model|roster|words)$`)

type walker struct {
	// shown is the words of the page, and within the types that lead to the one at hand.
	shown  []string
	within []reflect.Type
}

func main() {
	page, err := os.ReadFile(os.Args[1])
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	w := walker{shown: append(regexp.MustCompile(`\w+`).FindAllString(string(page), -1), "String", "Error", "MarshalJSON")}
	for name, root := range roots {
		w.walk(name, reflect.TypeOf(root))
	}
}

func (w walker) walk(path string, t reflect.Type) {
	if slices.Contains(w.within, t) || belowLang.MatchString(t.PkgPath()) {
		return
	}
	w.within = append(slices.Clip(w.within), t)
	fmt.Println(path, t.Kind())
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		w.walk(path+"[]", t.Elem())
	case reflect.Func:
		fmt.Println(path, "takes", t.NumIn(), "and gives", t.NumOut())
		for i := range t.NumIn() {
			w.walk(fmt.Sprintf("%s(%d)", path, i), t.In(i))
		}
		for i := range t.NumOut() {
			w.walk(fmt.Sprintf("%s=%d", path, i), t.Out(i))
		}
	case reflect.Struct:
		for _, field := range reflect.VisibleFields(t) {
			if field.IsExported() {
				w.walk(path+"."+field.Name, field.Type)
			}
		}
	default:
	}
	for method := range reflect.PointerTo(t).Methods() {
		if slices.Contains(w.shown, method.Name) {
			w.walk(path+"."+method.Name, method.Type)
		}
	}
}
