// Houserule plays tabletop rules written in HCL. Run houserule --help for its commands.
package main

import (
	"os"

	"github.com/houserule-dev/houserule/cmd/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }
