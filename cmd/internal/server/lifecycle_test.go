package server

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gramsift/gramsift/internal/testenv"
)

func (f *fixture) refundLabel() string {
	f.t.Helper()
	return f.results("/v1/models/tickets/predict", bodyOf("refund"))[0].Label
}

func TestReloadKeepsTheOldModelIfTheFileIsBad(t *testing.T) {
	f, good := start(t), ticketsFile("money")
	for message, content := range map[string][]byte{
		"not a gramsift model": []byte(strings.Repeat("text ", 100)),
		"truncated":            good[:len(good)/2],
		"is now a vectorizer":  modelFiles()["terms"],
	} {
		f.write("tickets", content)
		f.Reload()
		wantIn(t, f.log.String(), message)
		if f.refundLabel() != "billing" {
			t.Errorf("%s: the old model is gone", message)
		}
	}
	if err := os.Remove(filepath.Join(f.dir, "tickets")); err != nil {
		t.Fatal(err)
	}
	f.Reload()
	wantIn(t, f.get("/metrics").body, `gramsift_model_stale{model="tickets"} 1`, `gramsift_model_stale{model="terms"} 0`,
		`gramsift_reloads_total{model="tickets",outcome="failed"} 4`, `gramsift_reloads_total{model="terms",outcome="ok"} 4`)

	f.write("tickets", good)
	f.Reload()
	wantIn(t, f.get("/metrics").body, `gramsift_model_stale{model="tickets"} 0`)
	if f.refundLabel() != "money" {
		t.Error("the new model is not in use")
	}
}

func TestWatchingReloadsWhatHasChangedAndSettled(t *testing.T) {
	f, good := start(t), ticketsFile("money")
	look := func(times int, want string, ok, failed float64) {
		t.Helper()
		for range times {
			f.reloadChanged()
		}
		reloads := f.samples(`gramsift_reloads_total.model="tickets".*`)
		if got := f.refundLabel(); got != want || !slices.Equal(reloads, []float64{failed, ok}) {
			t.Fatalf("label %s after %v failed and good reloads, want %s after %v and %v", got, reloads, want, failed, ok)
		}
	}
	look(3, "billing", 0, 0)
	for _, size := range []int{0, 100, len(good)} { // a slow copy
		f.write("tickets", good[:size])
		look(1, "billing", 0, 0)
	}
	look(3, "money", 1, 0)

	path := filepath.Join(f.dir, "tickets")
	modified := must(os.Stat(path)).ModTime()
	// Only its identity tells this file from the last.
	twin := f.write("twin", ticketsFile("coins"))
	if err := errors.Join(os.Chtimes(twin, modified, modified), os.Rename(twin, path)); err != nil {
		t.Fatal(err)
	}
	look(2, "coins", 2, 0)

	f.write("tickets", good[:100])
	look(5, "coins", 2, 1)
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	look(5, "coins", 2, 2)
	f.write("tickets", good)
	look(2, "money", 3, 2)
	f.wantMetrics(`gramsift_model_stale{model="tickets"} 0`, `gramsift_reloads_total{model="terms",outcome="ok"} 0`)
}

// Kubernetes updates a mounted secret by swapping a link to a folder.
func TestWatchingFollowsASwappedLink(t *testing.T) {
	dir := t.TempDir()
	publish := func(token string) {
		t.Helper()
		version := filepath.Join(dir, token)
		if err := errors.Join(os.Mkdir(version, 0o700), os.WriteFile(filepath.Join(version, "token"), []byte(token), 0o600)); err != nil {
			t.Fatal(err)
		}
		if err := errors.Join(os.Symlink(version, filepath.Join(dir, "next")), os.Rename(filepath.Join(dir, "next"), filepath.Join(dir, "data"))); err != nil {
			testenv.Missing(t, "needs symbolic links: "+err.Error())
		}
	}
	publish("first")
	f := start(t, func(c *Config) { c.TokenFile, c.WatchEvery = filepath.Join(dir, "data", "token"), 5*time.Millisecond })
	publish("second")
	waitUntil(t, "the new token is taken", func() bool {
		return f.send(http.MethodGet, "/v1/models", "", "Authorization", "Bearer second").status == http.StatusOK
	})
}

func TestReloadDropsNoRequest(t *testing.T) {
	f, versions := start(t), [][]byte{ticketsFile("money"), modelFiles()["tickets"]}
	var answered atomic.Int64
	var clients sync.WaitGroup
	for range 4 {
		clients.Go(func() {
			for ; answered.Load() < 400; answered.Add(1) {
				body := f.post("/v1/models/tickets/predict", bodyOf("refund", "refund", "refund")).body
				if strings.Count(body, `"billing"`) != 3 && strings.Count(body, `"money"`) != 3 {
					t.Errorf("not one model's answer: %s", body)
				}
			}
		})
	}
	for i := 0; answered.Load() < 400; i++ {
		f.write("tickets", versions[i%2])
		f.Reload()
	}
	clients.Wait()
}

func TestStoppingFinishesRequestsInFlight(t *testing.T) {
	f, body := start(t), bodyOf(french+strings.Repeat(" ", 2*smallBody))
	c := f.begin(len(body), body[:len(body)-1])
	waitUntil(t, "the request has begun", func() bool { return f.capacity.heldBytes.Load() > 0 })
	stopped := make(chan error, 1)
	go func() { stopped <- f.stop() }()
	waitUntil(t, "the server is stopping", func() bool { return strings.Contains(f.log.String(), "finishing") })
	if len(stopped) > 0 {
		t.Fatal("the server stopped with a request in flight")
	}
	c.send(body[len(body)-1:])
	wantIn(t, c.reply().body, `"language":"fr"`)
}
