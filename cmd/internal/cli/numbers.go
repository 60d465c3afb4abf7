package cli

import (
	"reflect"

	"github.com/alecthomas/kong"

	"github.com/houserule-dev/houserule/lang/words"
)

var leadingZeros = words.Pattern(`^([+-]?)0[0_]*(\d)`)

// decimal makes flags of a whole-number type read 0100 as a hundred, where Go's own rule says octal.
func decimal[T int | uint64]() kong.Option {
	kind := reflect.TypeFor[T]()
	standard := kong.NewRegistry().RegisterDefaults().ForType(kind)
	return kong.TypeMapper(kind, kong.MapperFunc(func(ctx *kong.DecodeContext, target reflect.Value) error {
		token, err := ctx.Scan.PopValue("number")
		if err != nil {
			return err
		}
		ctx.Scan.PushTyped(leadingZeros().ReplaceAllString(token.String(), "$1$2"), kong.FlagValueToken)
		return standard.Decode(ctx, target)
	}))
}
