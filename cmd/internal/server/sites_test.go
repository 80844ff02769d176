package server

import (
	"net/http"
	"strings"
	"testing"
)

func (f *fixture) sendAs(host, method, path string, headers ...string) reply {
	f.t.Helper()
	request := must(http.NewRequest(method, "http://"+f.address+path, strings.NewReader(`{"texts": []}`)))
	request.Host = host
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	return f.receive(request, must(f.client.Do(request))) //nolint:bodyclose // receive does.
}

func TestEveryRouteRefusesOtherSites(t *testing.T) {
	f := start(t)
	for _, route := range append(f.routes(), route{method: http.MethodGet, path: "/a//b"}) {
		path := strings.Replace(route.path, "{name}", "news", 1)
		for _, r := range []reply{
			f.sendAs("other.example:8080", route.method, path, "Origin", "http://other.example:8080", "Sec-Fetch-Site", "same-origin"),
			f.sendAs(f.address, route.method, path, "Origin", "https://other.example"),
			f.sendAs(f.address, route.method, path, "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "script"),
		} {
			if r.status != http.StatusForbidden || !strings.Contains(r.body, "--allow-host") {
				t.Errorf("%s: %d %.100s", path, r.status, r.body)
			}
		}
	}
}

func TestWhichSitesAreLetIn(t *testing.T) {
	plain := start(t, func(c *Config) { c.Models = nil })
	proxied := start(t, func(c *Config) { c.Models, c.Hosts = nil, []string{"Tools.example", "[2001:db8::1]"} })
	open := start(t, func(c *Config) { c.Models, c.AnyHost = nil, true })
	guarded := start(t, func(c *Config) { c.Models, c.Token = nil, "secret" })
	for _, c := range []struct {
		f             *fixture
		host, headers string
		want          int
	}{
		{plain, "LOCALHOST.:9000", "", 200},
		{plain, "[::1]:8080", "", 200},
		{plain, "app.localhost", "Origin http://app.localhost", 200},
		{plain, "localhost", "Sec-Fetch-Site same-origin", 200},
		{plain, "localhost", "Sec-Fetch-Site cross-site Sec-Fetch-Dest document", 200},
		{plain, "localhost", "Sec-Fetch-Site cross-site Sec-Fetch-Dest iframe", 403},
		{plain, "localhost:8080", "Origin http://localhost:3000", 403},
		{plain, "localhost", "Origin null", 403},
		{plain, "localhost.other.example", "", 403},
		{plain, "127.0.0.1.other.example", "", 403},
		{plain, "other.example", "X-Forwarded-Host localhost", 403},
		{proxied, "tools.example:8443", "Origin https://tools.example:8443", 200},
		{proxied, "[2001:db8::1]:80", "", 200},
		{proxied, "127.0.0.1:8080", "Origin http://tools.example", 200},
		{proxied, "tools.example", "Origin https://other.example", 403},
		{proxied, "other.tools.example", "", 403},
		{open, "worker-7:8080", "", 200},
		{open, "worker-7:8080", "Origin https://other.example", 403},
		{guarded, "tools.example", "Origin https://other.example", 200},
	} {
		if r := c.f.sendAs(c.host, http.MethodGet, "/healthz", strings.Fields(c.headers)...); r.status != c.want {
			t.Errorf("%s with %q: %d %s", c.host, c.headers, r.status, r.body)
		}
	}
}
