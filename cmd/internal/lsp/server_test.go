package lsp

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

const (
	overFFVIII = "ruleset \"mine\" { extends = \"ffviii\" }\n"
	base       = `ruleset "base" {}
pool "hp" { default = 10 }
condition "in_luck" { manual = true }
action "hit" {
  phrases = ["hit {target}"]
  do      = add(target.hp, -1)

  param "target" { type = "character" }
}
`
	overBase = "ruleset \"house\" { extends = \"../base.hcl\" }\nitem \"coin\" { do = gain(target, \"in_luck\") }\n"
)

func (e *editor) actions(name string, at protocol.Range) []protocol.CommandOrCodeAction {
	return must(e.server.CodeAction(e.t.Context(), &protocol.CodeActionParams{TextDocument: e.id(name), Range: at}))
}

// fixed gives a file after the first quick fix for a diagnostic.
func (e *editor) fixed(name string, d protocol.Diagnostic) string {
	return e.after(name, e.actions(name, d.Range)[0].(*protocol.CodeAction).Edit.Changes[e.id(name).URI]...)
}

func (e *editor) completions(at protocol.TextDocumentPositionParams) map[string]protocol.TextEdit {
	edits := map[string]protocol.TextEdit{}
	result := must(e.server.Completion(e.t.Context(), &protocol.CompletionParams{TextDocumentPositionParams: at}))
	for _, item := range result.(*protocol.CompletionList).Items {
		edits[item.Label] = *item.TextEdit.(*protocol.TextEdit)
	}
	return edits
}

func (e *editor) hover(at protocol.TextDocumentPositionParams) string {
	hover := must(e.server.Hover(e.t.Context(), &protocol.HoverParams{TextDocumentPositionParams: at}))
	if hover == nil {
		return ""
	}
	return hover.Contents.(*protocol.MarkupContent).Value
}

func TestMistakesAreMarkedAndMendedPastEmojiAndCRLF(t *testing.T) {
	e := newEditor(t, nil)
	for _, before := range []string{"a", "🔥👩‍👩‍👧 é", "\u200b\u00a0"} {
		text := "\ufeff" + strings.ReplaceAll(overFFVIII+"item \"i\" {\n  do = [say(\""+before+"\"), add(target.strenght, 1)]\n}\n", "\n", "\r\n")
		e.write("a.hcl", text)
		found := e.diagnostics("a.hcl")
		e.want("the marked words", e.marked("a.hcl", found), "strenght")
		e.want("the fix", e.fixed("a.hcl", found[0]), strings.Replace(text, "strenght", "strength", 1))

		at := e.write("a.hcl", strings.Replace(text, "strenght", "str‸", 1))
		e.diagnostics("a.hcl")
		e.want("the completion", e.after("a.hcl", e.completions(at)["strength"]), strings.Replace(text, "strenght", "strength", 1))
	}
	e.write("a.hcl", overFFVIII+`condition "c" { duration = "1 hour 2 ronds" }`)
	e.want("one word of a text", e.marked("a.hcl", e.diagnostics("a.hcl")), "ronds")
	e.write("a.hcl", overFFVIII+"stat \"idle\" {}\n")
	e.want("the warning", fmt.Sprint(e.diagnostics("a.hcl")[0].Severity), fmt.Sprint(protocol.DiagnosticSeverityWarning))
	must(0, e.server.DidClose(t.Context(), &protocol.DidCloseTextDocumentParams{TextDocument: e.id("a.hcl")}))
	e.want("after closing", e.marked("a.hcl", e.diagnostics("a.hcl")), "")
}

func TestFilesThatExtendTheEditedOneAreChecked(t *testing.T) {
	top := "ruleset \"top\" { extends = \"more/house.hcl\" }\nstat \"s\" { value = self.in_luck }\n"
	e := newEditor(t, map[string]string{"base.hcl": base, "more/house.hcl": overBase, "top.hcl": top, "other.hcl": "ruleset \"o\" {}\nbroken"})
	e.write("base.hcl", strings.Replace(base, "in_luck", "lucky", 1))
	e.want("the house rule", e.marked("more/house.hcl", e.diagnostics("more/house.hcl")), `"in_luck"`)
	e.want("the one over that", e.marked("top.hcl", e.diagnostics("top.hcl")), "in_luck")
	e.write("base.hcl", base)
	e.want("once mended", e.marked("more/house.hcl", e.diagnostics("more/house.hcl")), "")
	if slices.ContainsFunc(e.waiting, func(p *protocol.PublishDiagnosticsParams) bool { return p.URI == e.id("other.hcl").URI }) {
		t.Error("a file that has nothing to do with the open one was checked")
	}
}

func TestChangesOnDiskAreSeen(t *testing.T) {
	e := newEditor(t, map[string]string{"more/house.hcl": overBase})
	e.write("more/house.hcl", overBase)
	e.want("with no base", e.marked("more/house.hcl", e.diagnostics("more/house.hcl")), `"../base.hcl"`)
	e.save("base.hcl", base)
	for len(e.diagnostics("more/house.hcl")) > 0 {
		t.Log("the base was read while it was empty")
	}
}

func TestOtherProgramsFilesAreLeftAlone(t *testing.T) {
	e := newEditor(t, nil)
	at := e.write("packer.hcl", "source \"docker\" \"a\" {\nimage=ro‸ll(\"1d6\"\n}\ntest \"a\" {}\n")
	e.write("a.hcl", overFFVIII)
	e.diagnostics("a.hcl")
	said := len(e.waiting) + len(e.completions(at)) + len(e.hover(at)) + len(e.actions("packer.hcl", protocol.Range{End: protocol.Position{Line: 9}})) +
		len(must(e.server.Formatting(t.Context(), &protocol.DocumentFormattingParams{TextDocument: at.TextDocument}))) +
		len(must(e.server.CodeLens(t.Context(), &protocol.CodeLensParams{TextDocument: at.TextDocument}))) +
		len(must(e.server.SemanticTokensFull(t.Context(), &protocol.SemanticTokensParams{TextDocument: at.TextDocument})).Data)
	if said > 0 {
		t.Errorf("%d things were said of it", said)
	}
	offers := e.completions(e.write("new.hcl", "ru‸"))
	e.want("an empty file", fmt.Sprint(len(offers), e.after("new.hcl", offers["ruleset"])), "1ruleset \"my_rules\" {\n  extends = \"\"\n}")
}

func TestExtendsOffersGamesAndFiles(t *testing.T) {
	e := newEditor(t, map[string]string{"base.hcl": base, "base_test.hcl": "", "more/house.hcl": overBase, "packer.hcl": "build {}"})
	for _, typed := range []string{`"‸"`, `"../b‸"`, `‸`} {
		offers := e.completions(e.write("more/a.hcl", "ruleset \"a\" { extends = "+typed+" }"))
		e.want(typed, e.after("more/a.hcl", offers["../base.hcl"]), `ruleset "a" { extends = "../base.hcl" }`)
		e.wantWithin(typed, strings.Join(slices.Sorted(maps.Keys(offers)), " "), "../base.hcl ./house.hcl blades")
	}
}

func TestScriptsCompleteAsThePromptDoes(t *testing.T) {
	e := newEditor(t, map[string]string{"a.hcl": overFFVIII})
	script := "test \"t\" {\n  script = <<-EOT\n    add Ehlric\n    %s\n  EOT\n}\n"
	for typed, want := range map[string][2]string{
		"app‸":                       {"apply", "apply"},
		"apply 14 pier‸":             {"piercing", "apply 14 piercing"},
		"apply 14 piercing to ‸":     {"Ehlric", "apply 14 piercing to Ehlric"},
		"use phoenix d‸":             {"down", "use phoenix down"},
		"expect Ehlric.tou‸ == 1":    {"toughness", "expect Ehlric.toughness == 1"},
		"expect 1 == 1 && !Ehlric.‸": {"ko", "expect 1 == 1 && !Ehlric.ko"},
	} {
		offers := e.completions(e.write("a_test.hcl", fmt.Sprintf(script, typed)))
		e.want(typed, e.after("a_test.hcl", offers[want[0]]), fmt.Sprintf(script, want[1]))
	}
	offers := e.completions(e.write("a_test.hcl", "test \"t\" {\n  script = <<-EOT\n    add Mira\n    heal M‸"))
	e.wantWithin("in a script that is not closed", e.after("a_test.hcl", offers["Mira"]), "heal Mira")
}

func TestHover(t *testing.T) {
	e := newEditor(t, nil)
	const karma = "stat \"karma\" {\n doc = \"Good *fortune* [x](y).\"\n book = \"p. 4\"\n ruling = \"It stacks.\"\n}\n"
	for do, want := range map[string][]string{
		`add(target.ka‸rma, 1)`:               {"**karma**: stat, a whole number", `Good \*fortune\* \[x\](y).`, "Book: p. 4", "Ruling: It stacks.", "stat.karma"},
		`add(target.karma, roll("2d‸6+3"))`:   {"5 to 15, on average 10"},
		`add(target.karma, ro‸ll("4d6kh3"))`:  {"The total of some dice", "3 to 18, on average 12.24"},
		`"add(target.karma, roll('1d‸6!'))"`:  {"1 or more, on average 4.2"},
		`gain(target, "slow", "1d‸4 rounds")`: {"1 to 4, on average 2.5"},
		`add(target.karma, floor(1 ‸/ 2))`:    {"a fraction"},
		"[]\n  tar‸gets = 2":                  {"The most characters"},
	} {
		e.wantWithin(do, e.hover(e.write("a.hcl", overFFVIII+karma+"item \"i\" {\n  do = "+do+"\n}\n")), want...)
	}
}

func TestSignatureHelp(t *testing.T) {
	e := newEditor(t, map[string]string{"base.hcl": base})
	for do, want := range map[string]string{
		`gain(target, ‸`:                   `"condition"`,
		`gain(find(everyone, true), "a,‸"`: `"condition"`,
		`"hit(‸)"`:                         "target",
		`add(target.hp, floor(‸`:           "number",
		`[say("a"), ‸]`:                    "",
	} {
		at := e.write("more/a.hcl", overBase+"item \"i\" {\n  do = "+do+"\n}\n")
		got := ""
		if help := must(e.server.SignatureHelp(t.Context(), &protocol.SignatureHelpParams{TextDocumentPositionParams: at})); help != nil {
			active, _ := help.ActiveParameter.Get()
			span := help.Signatures[0].Parameters[active].Label.(protocol.ParameterInformationLabelTuple)
			got = help.Signatures[0].Label[span[0]:span[1]]
		}
		e.want(do, got, want)
	}
}

func (e *editor) definition(at protocol.TextDocumentPositionParams) protocol.Location {
	return must(e.server.Definition(e.t.Context(), &protocol.DefinitionParams{TextDocumentPositionParams: at})).(protocol.LocationSlice)[0]
}

func TestDefinitionsLeadIntoABuiltInGame(t *testing.T) {
	e := newEditor(t, nil)
	found := e.definition(e.write("a.hcl", overFFVIII+`override "action.damage.so‸ak" {}`))
	path := found.URI.FsPath()
	e.want("the definition", e.words(path, found.Range), "soak")
	e.want("its permissions", must(os.Stat(path)).Mode().String()[:3], "-r-")

	at := e.write(path, strings.Replace(e.text(path), "target.hp", "target.h‸p", 1))
	e.wantWithin("hovering there", e.hover(at), "pool.hp")
	e.want("a definition from there", e.definition(at).URI.FsPath(), path)
	_, err := e.server.Rename(t.Context(), &protocol.RenameParams{TextDocumentPositionParams: at, NewName: "life"})
	e.wantWithin("renaming there", fmt.Sprint(err), "belongs to the built-in ffviii")
}

func TestReferencesAndRenamingReachOtherFiles(t *testing.T) {
	const test = "test \"t\" {\n  script = <<-EOT\n    add Ana\n    inflict in luck on Ana\n    expect Ana.in_luck\n  EOT\n}\n"
	e := newEditor(t, map[string]string{"base.hcl": base, "more/house.hcl": overBase, "more/house_test.hcl": test})
	at := e.write("base.hcl", strings.Replace(base, "in_luck", "in_‸luck", 1))
	var uses []string
	for _, l := range must(e.server.References(t.Context(), &protocol.ReferenceParams{TextDocumentPositionParams: at})) {
		uses = append(uses, e.words(l.URI.FsPath(), l.Range))
	}
	e.want("the references", strings.Join(uses, ", "), "in_luck, in luck, in_luck")

	changes := must(e.server.Rename(t.Context(), &protocol.RenameParams{TextDocumentPositionParams: at, NewName: "on_fire"})).Changes
	for _, name := range []string{"base.hcl", "more/house.hcl", "more/house_test.hcl"} {
		e.want(name, e.after(name, changes[e.id(name).URI]...), strings.NewReplacer("in_luck", "on_fire", "in luck", "on fire").Replace(e.text(name)))
	}
	for name, want := range map[string]string{"hp": "both a stat", "on fire": "cannot be a name", `a" {} stat "b`: "nothing was renamed"} {
		_, err := e.server.Rename(t.Context(), &protocol.RenameParams{TextDocumentPositionParams: at, NewName: name})
		e.wantWithin("renaming to "+name, fmt.Sprint(err), want)
	}
}

// Outside a repository, an editor names its folder in an older way, or not at all.
func TestRenamingReachesSubfoldersHoweverTheEditorStarts(t *testing.T) {
	files := map[string]string{"base.hcl": base, "more/house.hcl": overBase, "other/far/house.hcl": strings.Replace(overBase, "..", "../..", 1)}
	for name, start := range map[string]func(*protocol.InitializeParams, string){
		"rootUri":  func(p *protocol.InitializeParams, folder string) { p.RootURI = new(uri.File(folder)) },         //nolint:staticcheck // as such editors do
		"rootPath": func(p *protocol.InitializeParams, folder string) { p.RootPath = protocol.NewNullable(folder) }, //nolint:staticcheck // as such editors do
		"no root":  func(*protocol.InitializeParams, string) {},
	} {
		for _, opened := range []string{"base.hcl", "more/house.hcl"} {
			e := startEditor(t, files, start)
			at := e.write(opened, strings.Replace(files[opened], "in_luck", "in_‸luck", 1))
			e.diagnostics(opened)
			e.save("new/v1.2/late.hcl", files["other/far/house.hcl"])
			changes := must(e.server.Rename(t.Context(), &protocol.RenameParams{TextDocumentPositionParams: at, NewName: "on_fire"})).Changes
			if len(changes) != 4 {
				t.Errorf("with %s and %s open, only these changed: %v", name, opened, changes)
			}
		}
	}
}

func TestAFileSavedInAnEmptySubfolderIsChecked(t *testing.T) {
	e := newEditor(t, map[string]string{"base.hcl": base, "v1.2/more/notes.txt": ""})
	e.write("base.hcl", base)
	e.diagnostics("base.hcl")
	e.save("v1.2/more/house.hcl", strings.NewReplacer("..", "../..", "in_luck", "lucky").Replace(overBase))
	e.want("the new file", e.marked("v1.2/more/house.hcl", e.diagnostics("v1.2/more/house.hcl")), `"lucky"`)
}

func TestAChapterIsEditedAsAPartOfItsGame(t *testing.T) {
	const chapter = "chapter \"coins\" {}\nitem \"coin\" { do = gain(target, \"in_luck\") }\n"
	e := newEditor(t, map[string]string{
		"base.hcl": strings.Replace(base, "{}", `{ chapters = ["coins"] }`, 1), "base/coins.hcl": chapter,
		"base/coins_test.hcl": `test "t" { script = "add Ana; give coin to Ana" }`,
		"house.hcl":           "ruleset \"house\" { extends = \"./base.hcl\" }\noverride \"item.coin\" { doc = \"x\" }\n",
	})
	at := e.write("base/coins.hcl", strings.Replace(chapter, "in_luck", "in_‸luck", 1))
	e.want("its mistakes", e.marked("base/coins.hcl", e.diagnostics("base/coins.hcl")), "")
	e.want("the definition", e.definition(at).URI.FsPath(), e.path("base.hcl"))
	at = e.write("base/coins.hcl", strings.Replace(chapter, `"coin"`, `"co‸in"`, 1))
	changes := must(e.server.Rename(t.Context(), &protocol.RenameParams{TextDocumentPositionParams: at, NewName: "penny"})).Changes
	for _, name := range []string{"base/coins.hcl", "base/coins_test.hcl", "house.hcl"} {
		e.wantWithin(name, e.after(name, changes[e.id(name).URI]...), "penny")
	}
}

func TestATakenNameHasThreeQuickFixes(t *testing.T) {
	const head = "ruleset \"mine\" { extends = \"srd5e\" }\n"
	e := newEditor(t, nil)
	e.write("a.hcl", head+"stat \"ac\" { manual = true }\n")
	found := e.diagnostics("a.hcl")
	e.want("the mark", e.marked("a.hcl", found), `"ac"`)
	var mended []string
	for _, action := range e.actions("a.hcl", found[0].Range) {
		mended = append(mended, e.after("a.hcl", action.(*protocol.CodeAction).Edit.Changes[e.id("a.hcl").URI]...))
	}
	e.want("the mends", strings.Join(mended, "or\n"), head+"or\n"+head+`override "stat.ac" { manual = true }
or
ruleset "mine" {
  extends = "srd5e"
  disable = ["chapter.attacks"]
}
stat "ac" { manual = true }
`)
}

func TestOutlineFormattingAndColour(t *testing.T) {
	e := newEditor(t, nil)
	const head = "ruleset \"a\" {}\r\npool \"hp\" {}\r\n"
	id := e.write("a.hcl", head+"item \"i\" {\r\nrule \"r\" { when=\"'🔥' != '' and any(everyone, .hp>1)\" }\r\n}").TextDocument

	outline := must(e.server.DocumentSymbol(t.Context(), &protocol.DocumentSymbolParams{TextDocument: id})).(protocol.DocumentSymbolSlice)
	e.want("the outline", fmt.Sprint(len(outline), *outline[2].Detail, outline[2].Name, outline[2].Children[0].Name), "3itemir")

	edits := must(e.server.Formatting(t.Context(), &protocol.DocumentFormattingParams{TextDocument: id}))
	e.want("formatted", e.after("a.hcl", edits...), head+"item \"i\" {\r\n  rule \"r\" { when = \"'🔥' != '' and any(everyone, .hp>1)\" }\r\n}\r\n")

	var coloured []string
	var at protocol.Position
	for token := range slices.Chunk(must(e.server.SemanticTokensFull(t.Context(), &protocol.SemanticTokensParams{TextDocument: id})).Data, 5) {
		if token[0] > 0 {
			at.Character = 0
		}
		at = protocol.Position{Line: at.Line + token[0], Character: at.Character + token[1]}
		end := protocol.Position{Line: at.Line, Character: at.Character + token[2]}
		coloured = append(coloured, e.words("a.hcl", protocol.Range{Start: at, End: end})+" "+colourNames[token[3]])
	}
	e.wantWithin("the colours", strings.Join(coloured, "; "), "'🔥' string; != operator; '' string; and keyword; any function", "everyone variable", "hp property; > operator; 1 number")
}

func TestAFailureStaysOnItsLineUntilItIsMended(t *testing.T) {
	e := newEditor(t, map[string]string{"base.hcl": base})
	const tests = "test \"a\" {\n  script = <<-EOT\n    add Ana\n    hit Anna\n    expect Ana.hpp == 8\n  EOT\n}\ntest \"b\" { script = \"add Bo\" }\n"
	id := e.write("base_test.hcl", tests).TextDocument
	e.diagnostics("base_test.hcl")
	lenses := func() []protocol.CodeLens {
		return must(e.server.CodeLens(t.Context(), &protocol.CodeLensParams{TextDocument: id}))
	}
	run := func(lens protocol.CodeLens) string {
		must(e.server.ExecuteCommand(t.Context(), &protocol.ExecuteCommandParams{Command: lens.Command.Command, Arguments: lens.Command.Arguments}))
		return <-e.messages
	}
	e.want("one test", run(lenses()[2]), "The test passed.")
	e.wantWithin("all of them", run(lenses()[1]), "1 of 2 tests passed. Line 4")
	e.want("the lenses", lenses()[0].Command.Title+lenses()[2].Command.Title, "✗ Failed; run again✓ Passed; run again")

	found := e.diagnostics("base_test.hcl")
	e.want("the failure", e.marked("base_test.hcl", found), "hit Anna")
	e.write("base_test.hcl", "\n"+e.fixed("base_test.hcl", found[0]))
	e.write("base_test.hcl", e.fixed("base_test.hcl", e.diagnostics("base_test.hcl")[0]))
	e.want("after two fixes", e.marked("base_test.hcl", e.diagnostics("base_test.hcl")), "expect Ana.hp == 8")
	e.write("base.hcl", strings.Replace(base, "-1", "-2", 1))
	e.want("once the rule is mended", e.marked("base_test.hcl", e.diagnostics("base_test.hcl")), "")
}
