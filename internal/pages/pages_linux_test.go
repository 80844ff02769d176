package pages

import (
	"os"
	"regexp"
	"runtime"
	"testing"
)

func TestHugePagesAreMarkedOnlyWhenAllowed(t *testing.T) {
	if _, err := os.Stat("/sys/kernel/mm/transparent_hugepage"); err != nil {
		t.Log("this kernel has no huge pages to mark")
		return
	}
	marked := func() int {
		table := Make[byte](16 << 20)
		defer runtime.KeepAlive(table)
		maps, err := os.ReadFile("/proc/self/smaps")
		if err != nil {
			t.Fatal(err)
		}
		return len(regexp.MustCompile(`VmFlags:.* hg`).FindAll(maps, -1))
	}
	if n := marked(); n > 0 {
		t.Errorf("%d regions are marked", n)
	}
	AllowHuge()
	if marked() == 0 {
		t.Error("no region is marked after AllowHuge")
	}
}
