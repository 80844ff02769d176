package heap

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"
)

func growth() uint64 {
	samples := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64()
}

func TestOnlyTheFirstCollectionIsPostponed(t *testing.T) {
	t.Setenv("GOGC", "")
	usual := growth()
	PostponeFirstCollection()
	for deadline := time.Now().Add(time.Minute); growth() != usual; runtime.GC() {
		if time.Now().After(deadline) {
			t.Fatalf("GOGC stays at %d", growth())
		}
	}
}

func TestTheUsersPaceIsKept(t *testing.T) {
	usual := growth()
	for setting, want := range map[string]uint64{"": 10, "400": usual} {
		t.Setenv("GOGC", setting)
		restore := KeepTight()
		during := growth()
		restore()
		if during != want || growth() != usual {
			t.Errorf("with GOGC=%q the pace is %d and then %d, want %d and %d", setting, during, growth(), want, usual)
		}
	}
}
