package web

import (
	"bytes"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"

	"glassbridge/internal/i18n"
)

// retrySeconds is when a client that met a limit is told to come back.
const retrySeconds = "10"

// request is one request for a page.
type request struct {
	*http.Request
	w       http.ResponseWriter
	site    *Site
	visitor Visitor
	lang    i18n.Lang
}

func (s *Site) newRequest(w http.ResponseWriter, r *http.Request) *request {
	asked := &request{Request: r, w: w, site: s, visitor: s.visitorOf(r), lang: s.Lang}
	if cookie, err := r.Cookie(langCookie); err == nil {
		if lang, known := i18n.ParseLang(cookie.Value); known {
			asked.lang = lang
		}
	}
	if asked.visitor.Lang != "" {
		asked.lang = asked.visitor.Lang
	}
	return asked
}

// Page is what every template is given.
type Page struct {
	Lang i18n.Lang
	// Root and Assets are paths that end in a slash.
	Root, Assets string
	Version      string
	// These four are what a messenger shows of a link. Image may be empty.
	Title, Description, URL, Image string
	Addresses
	OtherLang string // the address of this page in the other language
}

// T returns words of the catalogue in the page's language.
func (p Page) T(key string, args ...any) (string, error) {
	var pairs []any
	for i, name := range argumentNames(key) {
		pairs = append(pairs, name, args[i])
	}
	return i18n.PageText(p.Lang, key, pairs...)
}

// page describes the page that was asked for. Its ssh line joins a room, if code names one.
func (r *request) page(title, description, code string) Page {
	addresses := r.site.Server.Addresses(r.visitor, code)
	version := assets().version
	query := r.URL.Query()
	query.Set("lang", string(i18n.English))
	if r.lang == i18n.English {
		query.Set("lang", string(i18n.Korean))
	}
	return Page{
		Lang:        r.lang,
		Root:        r.site.prefix + "/",
		Assets:      r.site.prefix + "/assets/" + version + "/",
		Version:     version,
		Title:       title,
		Description: description,
		URL:         addresses.Site + r.URL.EscapedPath(),
		Addresses:   addresses,
		OtherLang:   "?" + query.Encode(),
	}
}

func (r *request) say(message *i18n.Message, args ...any) string { return message.In(r.lang, args...) }

// templates has each page by its file's name, parsed together with the layout.
var templates = sync.OnceValue(func() map[string]*template.Template {
	const layout = "templates/layout.html"
	parsed := map[string]*template.Template{}
	names, _ := fs.Glob(files, "templates/*.html") // the pattern is sound
	for _, name := range names {
		parsed[path.Base(name)] = template.Must(template.ParseFS(files, layout, name))
	}
	return parsed
})

// render sends a page, or else nothing.
func (r *request) render(status int, name string, data any) error {
	var page bytes.Buffer
	if err := templates()[name].ExecuteTemplate(&page, "layout", data); err != nil {
		return err
	}
	content := page.Bytes()
	r.w.Header().Set("Vary", "Accept-Encoding")
	if acceptsGzip(r.Request) {
		r.w.Header().Set("Content-Encoding", "gzip")
		content = gzipped(content)
	}
	r.send(status, "text/html; charset=utf-8", content)
	return nil
}

func (r *request) send(status int, contentType string, content []byte) {
	r.w.Header().Set("Content-Type", contentType)
	r.w.Header().Set("Content-Length", strconv.Itoa(len(content)))
	r.w.WriteHeader(status)
	_, _ = r.w.Write(content) // the client has gone
}

// keepFromSearch is for pages whose address holds a code.
func (r *request) keepFromSearch() { r.w.Header().Set("X-Robots-Tag", "noindex") }

type errorPage struct {
	Page
	Status  int
	Message string
	Code    string // the room code that was typed, to be corrected
}

// fail says in words why there is no page.
func (r *request) fail(err error) {
	words, forPlayer := i18n.Describe(err, r.lang)
	if !forPlayer {
		r.site.Log.Error("a page failed", "page", r.Pattern, "error", err)
		words = r.say(i18n.Internal)
	}
	data := errorPage{Page: r.page(r.say(i18n.SiteName), words, ""), Status: statusOf(err), Message: words}
	if code := r.PathValue("code"); strings.HasPrefix(r.URL.Path, "/r/") && codeShape.MatchString(code) {
		data.Code = code
	}
	if data.Status == http.StatusTooManyRequests {
		r.w.Header().Set("Retry-After", retrySeconds)
	}
	if err := r.render(data.Status, "error.html", data); err != nil {
		r.site.Log.Error("a page failed", "page", "error", "error", err)
		http.Error(r.w, words, data.Status)
	}
}

func statusOf(err error) int {
	switch {
	case isAny(err, i18n.NoSuchPage, i18n.NoSuchRoom, i18n.NoGamePage, i18n.NoSuchLink):
		return http.StatusNotFound
	case isBan(err), isAny(err, i18n.OtherSite):
		return http.StatusForbidden
	case isAny(err, i18n.PageRate, i18n.TooManyCodes):
		return http.StatusTooManyRequests
	case isAny(err, i18n.BadForm):
		return http.StatusBadRequest
	}
	if _, forPlayer := i18n.Describe(err, i18n.English); forPlayer && !isAny(err, i18n.Internal, i18n.StoreDown) {
		return http.StatusConflict
	}
	return http.StatusInternalServerError
}
