package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
)

// expandWildcards makes a command expand * and ? in its arguments, which the shells
// of Windows leave to programs.
func expandWildcards(cmd *cobra.Command) {
	run, counter := cmd.RunE, cobra.Command{Use: cmd.Use, Args: cmd.Args}
	cmd.Args = cobra.ArbitraryArgs // They are counted once they are expanded.
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var paths []string
		for _, arg := range args {
			matches, err := matchWildcards(arg)
			if err != nil {
				return err
			}
			paths = append(paths, matches...)
		}
		if err := counter.ValidateArgs(paths); err != nil {
			return usagef("%w", err)
		}
		return run(cmd, paths)
	}
}

// matchWildcards ignores case, and takes brackets as they stand, as Windows does.
func matchWildcards(arg string) ([]string, error) {
	volume := filepath.VolumeName(arg) // which may start with \\?\
	parts := strings.Split(filepath.ToSlash(arg[len(volume):]), "/")
	if !slices.ContainsFunc(parts, hasWildcard) {
		return []string{arg}, nil
	}
	for i, part := range parts {
		if hasWildcard(part) || strings.Contains(part, "[") {
			parts[i] = patternOf(part)
		}
	}
	pattern := filepath.Clean(volume + strings.Join(parts, "/"))
	matches, err := filepath.Glob(pattern)
	// Like a Unix shell, pass over hidden files, and also the locks that Excel leaves.
	matches = slices.DeleteFunc(matches, func(path string) bool {
		name := filepath.Base(path)
		return (name[0] == '.' || strings.HasPrefix(name, "~$")) && filepath.Base(pattern)[0] != name[0]
	})
	if err == nil && len(matches) == 0 {
		err = fmt.Errorf("no file matches %s", arg)
	}
	return matches, err
}

func hasWildcard(name string) bool { return strings.ContainsAny(name, "*?") }

func patternOf(name string) string {
	var pattern strings.Builder
	for _, char := range name {
		if lower, upper := unicode.ToLower(char), unicode.ToUpper(char); lower != upper || char == '[' {
			pattern.WriteString(string([]rune{'[', lower, upper, ']'}))
		} else {
			pattern.WriteRune(char)
		}
	}
	return pattern.String()
}
