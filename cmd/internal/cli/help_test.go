package cli

import (
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

func helpOf(t *testing.T, args ...string) string {
	t.Helper()
	var text strings.Builder
	root := NewRoot()
	root.SetOut(&text)
	root.SetArgs(args)
	if err := root.Execute(); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestHelpIsShortAndHelpAllIsWhole(t *testing.T) {
	listed := regexp.MustCompile(`(?m)^  (-\w,|   ) --([a-z0-9-]+)`)
	for _, cmd := range NewRoot().Commands() {
		short, all := helpOf(t, cmd.Name(), "--help"), helpOf(t, cmd.Name(), "--help-all")
		if shown := len(listed.FindAllString(short, -1)); shown > 25 || short != all && !strings.Contains(short, "--help-all") {
			t.Errorf("%s --help shows %d flags:\n%s", cmd.Name(), shown, short)
		}
		times := map[string]int{}
		for _, match := range listed.FindAllStringSubmatch(all, -1) {
			times[match[2]]++
		}
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if !flag.Hidden && times[flag.Name] != 1 {
				t.Errorf("%s --help-all lists --%s %d times", cmd.Name(), flag.Name, times[flag.Name])
			}
		})
	}
}
