package cli

import (
	"os"
	"runtime"
	"runtime/pprof"
	"testing"
)

func TestZZ(t *testing.T) {
	runtime.MemProfileRate = 1
	Main([]string{"run", "/tmp/one.play"})
	runtime.GC()
	f, _ := os.Create("/tmp/speed.mem")
	pprof.Lookup("allocs").WriteTo(f, 0)
	f.Close()
}
