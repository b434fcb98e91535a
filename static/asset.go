package static

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"net/http"
	"path"
	"strconv"
	"strings"
)

// contentTypes is spelled out because package mime asks the host, and Windows can answer
// "text/plain" for .js, which browsers refuse to run.
var contentTypes = map[string]string{
	".css":         "text/css; charset=utf-8",
	".html":        "text/html; charset=utf-8",
	".js":          "text/javascript; charset=utf-8",
	".png":         "image/png",
	".svg":         "image/svg+xml",
	".webmanifest": "application/manifest+json",
}

// contentSecurityPolicy allows this server's own files and nothing else: no inline script or
// style, no markup made from strings, and no framing.
const contentSecurityPolicy = "default-src 'self'; object-src 'none'; base-uri 'self'; " +
	"form-action 'self'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// asset is one file, ready to send.
type asset struct {
	contentType string
	etag        string // weak, because it stands for both encodings
	plain       []byte
	gzipped     []byte
}

func newAsset(name string, plain []byte) asset {
	var gzipped bytes.Buffer
	// Neither a valid level nor a write to memory can fail.
	zw, _ := gzip.NewWriterLevel(&gzipped, gzip.BestCompression)
	_, _ = zw.Write(plain)
	_ = zw.Close()

	sum := sha256.Sum256(plain)
	return asset{
		contentType: contentTypes[path.Ext(name)],
		etag:        fmt.Sprintf(`W/"%x"`, sum[:8]),
		plain:       plain,
		gzipped:     gzipped.Bytes(),
	}
}

// serve sends the asset unless the browser has it.
func (a asset) serve(w http.ResponseWriter, r *http.Request, cacheControl string) {
	w.Header().Set("Cache-Control", cacheControl)
	w.Header().Set("ETag", a.etag)
	if strings.Contains(r.Header.Get("If-None-Match"), strings.TrimPrefix(a.etag, "W/")) {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	a.write(w, r, http.StatusOK)
}

func (a asset) write(w http.ResponseWriter, r *http.Request, status int) {
	body := a.plain
	if acceptsGzip(r) && len(a.gzipped) < len(a.plain) {
		body = a.gzipped
		w.Header().Set("Content-Encoding", "gzip")
	}
	// Policies bind documents only. On each small module they would be a sixth of its weight.
	if a.contentType == contentTypes[".html"] || a.contentType == contentTypes[".svg"] {
		w.Header().Set("Content-Security-Policy", contentSecurityPolicy)
		// A game's address is the key to watching it, so it goes to no other site.
		w.Header().Set("Referrer-Policy", "same-origin")
	}
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Add("Vary", "Accept-Encoding")
	w.Header().Set("Content-Type", a.contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body) // An error means that the browser has gone.
}

func acceptsGzip(r *http.Request) bool {
	for offer := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		coding, weight, weighted := strings.Cut(strings.ReplaceAll(offer, " ", ""), ";q=")
		if coding == "gzip" {
			q, _ := strconv.ParseFloat(weight, 64)
			return !weighted || q > 0
		}
	}
	return false
}
