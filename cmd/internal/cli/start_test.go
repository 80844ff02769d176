package cli

import (
	"testing"
)

func TestACommandIsMadeAloneByItsName(t *testing.T) {
	all := NewRoot().Commands()
	for _, cmd := range all {
		if made := newRootFor([]string{cmd.Name(), "--help"}).Commands(); len(made) != 1 || made[0].Name() != cmd.Name() {
			t.Errorf("%s makes %d commands", cmd.Name(), len(made))
		}
	}
	for _, args := range [][]string{nil, {"help", "detect"}, {"detcet"}, {"--help"}} {
		if made := newRootFor(args).Commands(); len(made) != len(all) {
			t.Errorf("%q makes %d commands of %d", args, len(made), len(all))
		}
	}
}
