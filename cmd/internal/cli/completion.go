package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/houserule-dev/houserule/rulesets"
)

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish,powershell" help:"One of ${enum}."`
}

func (completionCommand) Help() string {
	return `The script completes commands, flags, built-in games and files. Put the line for your shell in its start-up file.

Examples:

    eval "$(houserule completion bash)"
    source <(houserule completion zsh)
    houserule completion fish | source
    houserule completion powershell | Out-String | Invoke-Expression`
}

func (cc completionCommand) Run(c console, parsed *kong.Context) error {
	c.out.Println(shells[cc.Shell].script(parsed.Model))
	return nil
}

// An offer is what can be typed at one place on the command line.
type offer struct {
	// place is COMMAND:FLAG for a flag's value, COMMAND:- for the flags, and COMMAND: for arguments. Before any
	// command has been typed, COMMAND is empty.
	place string
	words []string
	files bool
}

func offers(app *kong.Application) []offer {
	var names []string
	for _, command := range app.Children {
		names = append(names, command.Name)
	}
	all := append(flagOffers("", app.DefaultCmd), offer{place: ":", words: append(names, rulesets.Names()...)})
	for _, command := range app.Children {
		arguments := offer{place: command.Name + ":"}
		if command.Positional != nil {
			arguments = valueOffer(arguments.place, command.Positional[0], command.Positional[0].Name)
		}
		all = append(append(all, flagOffers(command.Name, command)...), arguments)
	}
	return all
}

func flagOffers(name string, command *kong.Node) (all []offer) {
	flags := offer{place: name + ":-"}
	for _, flag := range slices.Concat(command.AllFlags(true)...) {
		spellings := []string{"--" + flag.Name}
		if flag.Short != 0 {
			spellings = append(spellings, "-"+string(flag.Short))
		}
		flags.words = append(flags.words, spellings...)
		for _, spelling := range spellings {
			if !flag.IsBool() {
				all = append(all, valueOffer(name+":"+spelling, flag.Value, flag.PlaceHolder))
			}
		}
	}
	return append(all, flags)
}

// valueOffer goes by what the help calls a value, so that a new flag completes without being listed here.
func valueOffer(place string, value *kong.Value, called string) offer {
	switch {
	case value.Enum != "":
		return offer{place: place, words: value.EnumSlice()}
	case slices.Contains([]string{"R", "R2", "A", "B"}, called):
		return offer{place, rulesets.Names(), true}
	}
	return offer{place: place, files: slices.Contains([]string{"FILE", "path", "script"}, called)}
}

// A shell is a script that looks the place up among its cases. The script holds all that it needs, so that
// pressing Tab never has to start this program.
type shell struct {
	// frame takes the cases. arm takes a place, its words, and whether files fit there.
	frame, arm string
}

func (s shell) script(app *kong.Application) string {
	var cases []string
	for _, o := range offers(app) {
		cases = append(cases, fmt.Sprintf(s.arm, o.place, strings.Join(o.words, " "), o.files))
	}
	return fmt.Sprintf(s.frame, strings.Join(cases, "\n"))
}

var shells = map[string]shell{
	"bash": {arm: `    '%s') offered='%s' files=%t ;;`, frame: `_houserule_offer() {
  case $1 in
%s
    *) return 1 ;;
  esac
}
_houserule() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD-1]} command='' offered='' files=false match
  [[ $COMP_CWORD -gt 1 && ${COMP_WORDS[1]} != -* ]] && command=${COMP_WORDS[1]}
  # bash splits --flag=value into three words.
  [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD-2]}
  [[ $word == = ]] && word=''
  if [[ $before != -?* ]] || ! _houserule_offer "$command:$before"; then
    if [[ $word == -* ]]; then _houserule_offer "$command:-"; else _houserule_offer "$command:"; fi
  fi
  COMPREPLY=()
  while IFS= read -r match; do COMPREPLY+=("$match"); done < <(
    compgen -W "$offered" -- "$word"
    if $files; then compgen -f -- "${word//\\ / }"; fi
  )
  if $files; then compopt -o filenames 2>/dev/null; fi
  return 0
}
complete -F _houserule houserule`},

	"zsh": {arm: `    '%s') offered='%s' files=%t ;;`, frame: `_houserule_offer() {
  case $1 in
%s
    *) return 1 ;;
  esac
}
_houserule() {
  local before=${words[CURRENT-1]} command='' offered='' files=false
  [[ $CURRENT -gt 2 && ${words[2]} != -* ]] && command=${words[2]}
  compset -P 1 '--*=' && before=${IPREFIX%%=}
  if [[ $before != -?* ]] || ! _houserule_offer "${command}:$before"; then
    if [[ $PREFIX == -* ]]; then _houserule_offer "${command}:""-"; else _houserule_offer "${command}:"; fi
  fi
  compadd -- ${=offered}
  if $files; then _files; fi
  (( compstate[nmatches] ))
}
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
compdef _houserule houserule`},

	"fish": {arm: "        case '%s'\n            __houserule_list '%s' %t $argv[2]", frame: `function __houserule_list
    string split -n ' ' -- $argv[1]
    test $argv[2] = true; and __fish_complete_path $argv[3]
    return 0
end
function __houserule_offer
    switch $argv[1]
%s
        case '*'
            return 1
    end
end
function __houserule
    set -l typed (commandline -opc)
    set -l word (commandline -ct)
    set -l verb ''
    set -q typed[2]; and not string match -q -- '-*' $typed[2]; and set verb $typed[2]
    if string match -qr -- '^--.*=' "$word"
        set -l pair (string split -m 1 = -- $word)
        __houserule_offer "$verb:$pair[1]" "$pair[2]" | string replace -r '^' -- "$pair[1]="
    else if string match -qr -- '^-.' $typed[-1]; and __houserule_offer "$verb:$typed[-1]" "$word"
        return
    else if string match -q -- '-*' "$word"
        __houserule_offer "$verb:-" "$word"
    else
        __houserule_offer "$verb:" "$word"
    end
end
complete -c houserule -f -a '(__houserule)'`},

	"powershell": {arm: `        '%s' = '%s', $%t`, frame: `Register-ArgumentCompleter -Native -CommandName houserule, houserule.exe -ScriptBlock {
    param($word, $ast, $cursor)
    $offers = @{
%s
    }
    $typed = @($ast.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { $_.Extent.Text })
    $command = ''
    if ($typed.Count -gt 1 -and $typed[1] -notlike '-*') { $command = $typed[1] }
    $offer = $null
    if ($typed[-1] -like '-?*') { $offer = $offers[$command + ':' + $typed[-1]] }
    if (-not $offer -and $word -like '-*') { $offer = $offers[$command + ':-'] }
    if (-not $offer) { $offer = $offers[$command + ':'] }
    if (-not $offer) { return }
    $offer[0] -split ' ' | Where-Object { $_ -and $_.StartsWith($word) } | ForEach-Object {
        [System.Management.Automation.CompletionResult]::new($_, $_, 'ParameterValue', $_)
    }
    if ($offer[1]) { [System.Management.Automation.CompletionCompleters]::CompleteFilename($word) }
}`},
}
