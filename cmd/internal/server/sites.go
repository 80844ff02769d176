package server

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// sites keeps the pages that a user visits from calling a server that has no token.
type sites struct {
	hosts   []string
	anyHost bool
	origins http.CrossOriginProtection
}

func (s *sites) check(r *http.Request) error {
	// By DNS rebinding another site's name can lead here, and its pages are then of the same origin.
	if host := hostName(r.Host); !s.anyHost && !isLoopbackName(host) && !s.isNamed(host) {
		return problemf(http.StatusForbidden,
			"this server has no token, and does not answer for the host %.*q; call it as localhost, or start it with --allow-host and that name", longestName, host)
	}
	if s.isFromOtherSite(r) {
		return problemf(http.StatusForbidden,
			"this server has no token, and does not answer other sites' pages; start it with --allow-host and that site's host, or with a token")
	}
	return nil
}

func (s *sites) isFromOtherSite(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if origin == "" {
		// Following a link shows the answer to the user alone.
		isLink := r.Method == http.MethodGet && r.Header.Get("Sec-Fetch-Dest") == "document"
		if isLink || r.Header.Get("Sec-Fetch-Site") == "" {
			return false
		}
	} else if from, err := url.Parse(origin); err == nil && s.isNamed(hostName(from.Host)) {
		return false
	}
	// The library lets any GET through, as it guards only against changes.
	return s.origins.Check(&http.Request{Method: http.MethodPost, URL: r.URL, Host: r.Host, Header: r.Header}) != nil
}

func (s *sites) isNamed(host string) bool {
	return slices.ContainsFunc(s.hosts, func(named string) bool { return hostName(named) == host })
}

// hostName drops the port, which a tunnel may change.
func hostName(host string) string {
	return strings.TrimSuffix(strings.ToLower((&url.URL{Host: host}).Hostname()), ".")
}

// isLoopbackName is true of no name too, which no browser sends.
func isLoopbackName(host string) bool {
	if host == "" || host == "localhost" || strings.HasSuffix(host, ".localhost") {
		return true
	}
	address, err := netip.ParseAddr(host)
	return err == nil && address.IsLoopback()
}
