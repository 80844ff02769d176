// Package evalpage writes reports, each as one HTML page that needs no other file.
package evalpage

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"math"

	"github.com/dustin/go-humanize/english"
)

var (
	//go:embed frame.html
	frame string
	//go:embed style.css
	style string
)

// render writes a page in the frame and style that all share. Body is a template for
// data, and may call funcs besides those below.
func render(w io.Writer, title, body string, funcs template.FuncMap, data any) error {
	page := template.New("frame").Funcs(template.FuncMap{
		"percent":     func(x float64) string { return fmt.Sprintf("%.1f%%", 100*x) },
		"decimal":     func(x float64) string { return fmt.Sprintf("%.3f", x) },
		"plural":      func(n int, noun string) string { return english.Plural(n, noun, "") },
		"percentAxes": percentAxes,
		"up":          up,
	}).Funcs(funcs)
	template.Must(page.Parse(frame))
	template.Must(page.New("body").Parse(body))
	return page.Execute(w, struct {
		Title string
		Style template.CSS
		Data  any
	}{title, template.CSS(style), data}) //nolint:gosec // The style is ours.
}

// A plot is a square of this side, with its origin at the top left.
const plotSize = 300

// across returns the place of a share of the plot's side.
func across(share float64) float64 { return math.Round(10*plotSize*share) / 10 }

// up turns a place from the bottom into one from the top.
func up(place float64) float64 { return math.Round(10*(plotSize-place)) / 10 }

type axes struct{ X, Y axis }

type axis struct {
	Title string
	Ticks []tick
}

type tick struct {
	At   float64
	Text string
}

func percentAxes(x, y string) axes {
	var ticks []tick
	for percent := 0.0; percent <= 100; percent += 25 {
		ticks = append(ticks, tick{across(percent / 100), fmt.Sprint(percent, "%")})
	}
	return axes{axis{x, ticks}, axis{y, ticks}}
}

// some is the start of a list, and how much of it is cut.
type some[T any] struct {
	Items []T
	More  int
}

func firstOf[T any](items []T, n int) some[T] {
	return some[T]{items[:min(n, len(items))], max(0, len(items)-n)}
}
