package result

import (
	"encoding/json"
	"strings"
)

// Unescape undoes [Escape].
func Unescape(cell string) (text string, ok bool) {
	if !strings.Contains(cell, `\`) {
		return cell, true
	}
	err := json.Unmarshal([]byte(`"`+strings.ReplaceAll(cell, `"`, `\"`)+`"`), &text)
	return text, err == nil
}
