// Package static serves the embedded page: ES modules, CSS and images, exactly as they are written.
package static

import (
	"bytes"
	"embed"
	"html"
	"io/fs"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
)

//go:embed manifest.webmanifest css img js
var files embed.FS

//go:embed index.html
var index []byte

// contentSecurityPolicy allows this server's own files and nothing else: no inline script or
// style, no markup made from strings, and no framing.
const contentSecurityPolicy = "default-src 'self'; object-src 'none'; base-uri 'self'; " +
	"form-action 'self'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// pages are the paths that js/routes.js has a screen for, as patterns of path.Match.
var pages = []string{
	"/", "/friend", "/local", "/lobby", "/games", "/records", "/help", "/account", "/leaderboard",
	"/players/?*", "/g/?*", "/g/?*/review", "/analysis", "/puzzles", "/learn", "/import",
}

type handler struct {
	page   func() asset
	assets map[string]func() asset // by request path; each is prepared on its first request
}

// Handler serves the page and its files. base is "" or the subpath that players see, such as
// "/mill", which the caller has already stripped from the request's path.
func Handler(base string) http.Handler {
	h := &handler{
		page:   sync.OnceValue(func() asset { return newAsset("index.html", indexAt(base)) }),
		assets: map[string]func() asset{},
	}
	// Walking and reading an embedded tree cannot fail.
	_ = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			h.assets["/"+name] = sync.OnceValue(func() asset {
				content, _ := files.ReadFile(name)
				return newAsset(name, content)
			})
		}
		return nil
	})
	return h
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Security-Policy", contentSecurityPolicy)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	// A game's address is the key to watching it, so it goes to no other site.
	w.Header().Set("Referrer-Policy", "same-origin")

	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "The page can only be read. The API is under api/v1.", http.StatusMethodNotAllowed)
		return
	}
	switch file, found := h.assets[r.URL.Path]; {
	case found:
		file().serve(w, r)
	case isPage(r.URL.Path):
		h.page().serve(w, r)
	case strings.Contains(r.Header.Get("Accept"), "text/html"):
		// The page says "not found" in the visitor's language, and shows the way home.
		h.page().write(w, r, http.StatusNotFound)
	default:
		http.NotFound(w, r)
	}
}

func isPage(requestPath string) bool {
	clean := path.Clean("/" + requestPath)
	return slices.ContainsFunc(pages, func(pattern string) bool {
		matched, _ := path.Match(pattern, clean)
		return matched
	})
}

// indexAt points the page's base element, which every other address is relative to, at base.
func indexAt(base string) []byte {
	return bytes.Replace(index, []byte(`<base href="/">`), []byte(`<base href="`+html.EscapeString(base)+`/">`), 1)
}
