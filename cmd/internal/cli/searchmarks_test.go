package cli

import (
	"strings"
	"testing"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/rank"
)

func TestATerminalGetsTheMatchesInBold(t *testing.T) {
	text := strings.Repeat("é ", 90) + "\x1b[31m Cafés\n\n a\\b  Wi-Fi"
	collection, err := rank.NewCollection(t.Context(), rank.Documents([]rank.Document{{Text: text}}), rank.CollectionConfig{})
	if err != nil {
		t.Fatal(err)
	}
	request := engine.Search{Excerpt: true, Matches: true}
	hits, err := collection.Search(request.Query("cafe wifi"))
	if err != nil {
		t.Fatal(err)
	}
	line, marks := request.Line(hits[0])
	got := string(embolden([]byte("1\t"+result.Escape(line)+"\n"), line, marks))
	if want := `é \u001b[31m ` + "\x1b[1mCafés\x1b[22m a\\\\b \x1b[1mWi-Fi\x1b[22m\n"; !strings.HasPrefix(got, "1\t…é") || !strings.HasSuffix(got, want) {
		t.Errorf("got %q", got)
	}
}
