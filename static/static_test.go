package static

import (
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
)

func request(h http.Handler, method, path string, header ...string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(method, path, nil)
	for i := 0; i < len(header); i += 2 {
		r.Header.Set(header[i], header[i+1])
	}
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

func TestEveryRouteOfThePageIsServedWithItsBase(t *testing.T) {
	source, err := files.ReadFile("js/routes.js")
	if err != nil {
		t.Fatal(err)
	}
	routes := regexp.MustCompile(`(?m)^  "(.*)": `).FindAllStringSubmatch(string(source), -1)
	if len(routes) != len(pages) {
		t.Fatalf("routes.js has %d routes and the handler has %d", len(routes), len(pages))
	}
	for base, want := range map[string]string{"": `<base href="/">`, "/mill": `<base href="/mill/">`, `/a"b`: `<base href="/a&#34;b/">`} {
		h := Handler(base)
		for _, route := range routes {
			path := "/" + strings.ReplaceAll(route[1], ":id", "abc")
			if w := request(h, http.MethodGet, path); w.Code != http.StatusOK || !strings.Contains(w.Body.String(), want) {
				t.Errorf("GET %s under %q: status %d, want 200 with %s", path, base, w.Code, want)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	h := Handler("")
	for _, tc := range []struct {
		method, path, accept string
		status               int
		contentType          string
	}{
		{http.MethodGet, "/nowhere", "text/html", http.StatusNotFound, "text/html"},
		{http.MethodGet, "/g/", "text/html", http.StatusNotFound, "text/html"},
		{http.MethodGet, "/js/missing.js", "*/*", http.StatusNotFound, "text/plain"},
		{http.MethodGet, "/js/", "*/*", http.StatusNotFound, "text/plain"},
		{http.MethodGet, "/static.go", "*/*", http.StatusNotFound, "text/plain"},
		{http.MethodPost, "/", "*/*", http.StatusMethodNotAllowed, "text/plain"},
	} {
		w := request(h, tc.method, tc.path, "Accept", tc.accept)
		if got := w.Header().Get("Content-Type"); w.Code != tc.status || !strings.HasPrefix(got, tc.contentType) {
			t.Errorf("%s %s = %d %s, want %d %s", tc.method, tc.path, w.Code, got, tc.status, tc.contentType)
		}
	}
}

func TestEveryFileHasATypeAndTheStrictPolicy(t *testing.T) {
	h := Handler("")
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		w := request(h, http.MethodGet, "/"+name)
		if w.Code != http.StatusOK || w.Header().Get("Content-Type") == "" {
			t.Errorf("%s: status %d, type %q", name, w.Code, w.Header().Get("Content-Type"))
		}
		if policy := w.Header().Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'self';") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s: policy %q", name, policy)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestCompressesOnlyForThoseWhoAsk(t *testing.T) {
	h := Handler("")
	want, err := files.ReadFile("css/base.css")
	if err != nil {
		t.Fatal(err)
	}
	for accept, compressed := range map[string]bool{"": false, "br": false, "gzip;q=0": false, "gzip": true, "br, gzip; q=0.5": true} {
		w := request(h, http.MethodGet, "/css/base.css", "Accept-Encoding", accept)
		if got := w.Header().Get("Content-Encoding") == "gzip"; got != compressed {
			t.Fatalf("Accept-Encoding %q: compressed = %t", accept, got)
		}
		var body io.Reader = w.Body
		if compressed {
			if body, err = gzip.NewReader(body); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := io.ReadAll(body); err != nil || !bytes.Equal(got, want) {
			t.Errorf("Accept-Encoding %q: the body differs from the file (error %v)", accept, err)
		}
	}
}

func TestAnUnchangedFileIsNotSentAgain(t *testing.T) {
	etag := request(Handler(""), http.MethodGet, "/").Header().Get("ETag")
	if w := request(Handler(""), http.MethodGet, "/", "If-None-Match", etag); w.Code != http.StatusNotModified || w.Body.Len() > 0 {
		t.Errorf("same content: status %d with %d bytes, want an empty 304", w.Code, w.Body.Len())
	}
	if w := request(Handler("/mill"), http.MethodGet, "/", "If-None-Match", etag); w.Code != http.StatusOK {
		t.Errorf("changed content: status %d, want 200", w.Code)
	}
}
