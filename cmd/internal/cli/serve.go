package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/heap"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/server"
	"github.com/gramsift/gramsift/internal/parallel"
	"github.com/gramsift/gramsift/langid/full"
)

const tokenVariable = "GRAMSIFT_TOKEN"

type serveCommand struct {
	server.Config
	address string
	threads int
	watch   bool
	noToken bool
}

func newServeCommand() command {
	return command{
		use:   "serve",
		short: "Serve models over HTTP, with a page to try them on",
		long: `Serve the built-in language detector, and any models that you name, over HTTP.
Open the address in a browser to try them. /openapi.json describes the API.

SIGHUP reads the model files and the token file again, as --watch does when one
changes. SIGTERM or Ctrl-C finishes the requests in flight and exits.`,
		example: `  gramsift serve
  curl localhost:8080/v1/detect -d '{"texts": ["Paris vaut bien une messe"]}'

  gramsift serve --listen :8080 --token-file token.txt --model tickets=tickets.model`,
		args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("unexpected argument %q; give a model as --model NAME=FILE", args[0])
			}
			return nil
		},
		action: &serveCommand{Config: server.Config{Limits: server.DefaultLimits()}, address: "127.0.0.1:8080"},
	}
}

func (c *serveCommand) Declare(t *option.Table) {
	t.Add("listen", option.Text(&c.address), "`HOST:PORT` to listen on; :8080 is every interface")
	t.Add("model", option.Value{Takes: "NAME=FILE", Repeats: true, Parse: c.addModel}, "serve a classifier, vectorizer, detector or index at /v1/models/NAME; may repeat")
	t.Add("token-file", option.Input(&c.TokenFile), "require the bearer token in `FILE` (default $"+tokenVariable+", or none)")
	t.Add("no-token", option.Switch(&c.noToken), "listen beyond loopback without a token, so that anyone who can connect can use the models")
	t.Add("allow-host", option.List(&c.Hosts), "without a token, answer for `HOST` and its pages too, as behind a proxy; may repeat")
	t.Add("watch", option.Switch(&c.watch), "read a model or the token again when its file changes")
	t.Add("max-body", option.Size(&c.Limits.Body), "largest request body")
	t.Add("max-texts", option.Count(&c.Limits.Texts), "most texts in a request")
	t.Add("max-requests", option.Count(&c.Limits.Requests), "most requests in progress")
	t.Add("timeout", option.Duration(&c.Limits.Timeout), "`TIME` for a request to arrive; the answer must be taken in twice that")
	engine.DeclareThreads(t, &c.threads)
}

func (c *serveCommand) run(inv *invocation) error {
	if err := c.complete(inv); err != nil {
		return err
	}
	address, err := net.ResolveTCPAddr("tcp", c.address)
	if err != nil {
		return cannotListen(err)
	}
	if err := c.chooseAudience(address.IP.IsLoopback()); err != nil {
		return err
	}
	// Caught from here on, as it would end the process while the models load.
	hangUps := make(chan os.Signal, 1)
	signal.Notify(hangUps, syscall.SIGHUP)
	signal.Ignore(syscall.SIGPIPE) // A log reader that has gone is no reason to stop.

	defer heap.Pad()()
	s, err := server.New(c.Config)
	if err != nil {
		return err
	}
	listener, err := net.ListenTCP("tcp", address)
	if err != nil {
		return cannotListen(err)
	}
	go func() {
		for range hangUps {
			s.Reload()
		}
	}()
	ctx, stop := signal.NotifyContext(inv.ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // so that a second signal ends the process at once
	return s.Serve(ctx, listener)
}

func cannotListen(err error) error {
	return fmt.Errorf("%w; choose another address with --listen", err)
}

// chooseAudience checks who may call the server, which is never everyone by accident.
func (c *serveCommand) chooseAudience(isLoopback bool) error {
	isHost := regexp.MustCompile(`^(\w[\w.-]*|\[[[:xdigit:]:.]+\])(:\d+)?$`)
	for _, host := range c.Hosts {
		if !isHost.MatchString(host) {
			return usagef("--allow-host %q is not a host; give one as it stands in an address, such as tools.example.com", host)
		}
	}
	switch hasToken := c.Token != "" || c.TokenFile != ""; {
	case hasToken && c.noToken:
		return usagef("--no-token cannot apply, as --token-file or %s gives a token; leave one out", tokenVariable)
	case hasToken && len(c.Hosts) > 0:
		return usagef("--allow-host cannot apply, as a server with a token answers for any host; leave it out")
	case !hasToken && !isLoopback && !c.noToken:
		return usagef("--listen %s would let anyone who can connect use the models; give --token-file or set %s, or give --no-token if that is meant", c.address, tokenVariable)
	}
	c.AnyHost = !isLoopback && len(c.Hosts) == 0
	if host, _, _ := net.SplitHostPort(c.address); host != "" && net.ParseIP(host) == nil && host != "localhost" {
		c.Hosts = append(c.Hosts, host)
	}
	return nil
}

// complete checks the flags, and adds to c.Config what they do not set.
func (c *serveCommand) complete(inv *invocation) error {
	if _, port, err := net.SplitHostPort(c.address); err != nil || port == "" {
		return usagef("--listen needs HOST:PORT, such as 127.0.0.1:8080, or :8080 for every interface")
	}
	// An empty token is likelier a secret that went missing than a wish for none.
	token, isSet := os.LookupEnv(tokenVariable)
	if c.TokenFile == "" && isSet && token == "" {
		return usagef("%s is empty; set it to a token, or unset it to serve without one", tokenVariable)
	}
	if c.threads > 0 {
		runtime.GOMAXPROCS(parallel.Workers(c.threads))
	}
	if c.watch {
		c.WatchEvery = time.Second
	}
	c.Token, c.Detector, c.Log = token, full.Detector(), slog.New(slog.NewTextHandler(inv.stderr, nil))
	return nil
}

// addModel takes NAME=FILE, or a FILE to name after itself.
func (c *serveCommand) addModel(value string) error {
	name, path, isNamed := strings.Cut(value, "=")
	if !isNamed {
		name, path = strings.TrimSuffix(filepath.Base(value), filepath.Ext(value)), value
	}
	switch {
	case path == "" || !regexp.MustCompile(`^\w[\w.-]*$`).MatchString(name):
		return errors.New("give NAME=FILE, with only ASCII letters, digits, '_', '.' and '-' in the name, as in spam=spam.model")
	case slices.ContainsFunc(c.Models, func(other server.ModelFile) bool { return other.Name == name }):
		return fmt.Errorf("another model is named %s; give each its own name", name)
	}
	c.Models = append(c.Models, server.ModelFile{Name: name, Path: path})
	return nil
}
