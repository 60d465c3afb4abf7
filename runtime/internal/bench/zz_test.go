package bench

import (
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/odds"
	"os"
	"runtime"
	"runtime/debug"
	"syscall"
	"testing"
	"unsafe"
)

func gc() {
	if os.Getenv("NOGC") != "" {
		debug.SetGCPercent(-1)
	}
}
func BenchmarkOurs(b *testing.B) {
	h := newHouserule(b)
	gc()
	b.ReportAllocs()
	for b.Loop() {
		live(h)
	}
}
func BenchmarkLife(b *testing.B) {
	h := newHouserule(b)
	gc()
	b.ReportAllocs()
	x := h.execution
	for b.Loop() {
		x.Recycle()
		x.Again(h.start, engine.Setup{})
		for i := range life {
			x.Act(h.damage, h.args[i], false)
		}
		x.End()
	}
}
func BenchmarkHand(b *testing.B) {
	h := newByHand()
	for b.Loop() {
		live(h)
	}
}
func BenchmarkSim(b *testing.B) {
	_, q := contest(b)
	q.Trials = b.N
	b.ReportAllocs()
	b.ResetTimer()
	odds.Simulate(b.Context(), q)
}
func BenchmarkSimHand(b *testing.B) {
	h, _ := contest(b)
	b.ResetTimer()
	r := h.simulate(0, b.N)
	if b.N > 1000 {
		b.Log(r.wins, r.rounds)
	}
}
func cpu() float64 {
	var u syscall.Timespec
	syscall.Syscall(syscall.SYS_CLOCK_GETTIME, 2, uintptr(unsafe.Pointer(&u)), 0)
	return float64(u.Nano())
}
func ratio(t *testing.T, n int, scale float64, a, b func()) {
	var rs, as []float64
	for range n {
		t0 := cpu()
		a()
		t1 := cpu()
		b()
		t2 := cpu()
		rs = append(rs, (t2-t1)/(t1-t0)*scale)
		as = append(as, t2-t1)
	}
	t.Log(median(rs), rs[n/10], rs[n*9/10], median(as)/1e3)
}
func TestZFight(t *testing.T) {
	debug.SetGCPercent(400)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	h, q := contest(t)
	q.Trials = 500
	ratio(t, 15, 20, func() { h.simulate(0, 10000) }, func() { odds.Simulate(t.Context(), q) })
}
func TestZDamage(t *testing.T) {
	debug.SetGCPercent(400)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	for _, s := range []side{newInOneCommand(t), newHouserule(t)} {
		var h side = newByHand()
		hs := []side{h}
		ratio(t, 200, 30, func() {
			for range 15000 {
				live(hs[0])
			}
		}, func() {
			for range 500 {
				live(s)
			}
		})
	}
}
