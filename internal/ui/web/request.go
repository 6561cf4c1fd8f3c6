package web

import (
	"bytes"
	"cmp"
	"errors"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"glassbridge/internal/i18n"
	"glassbridge/internal/records"
)

// retrySeconds is when a client that met a limit is told to come back.
const retrySeconds = "10"

// request is one request for a page.
type request struct {
	*http.Request
	w       http.ResponseWriter
	site    *Site
	visitor Visitor
	asker   records.Asker
	lang    i18n.Lang
}

func (s *Site) newRequest(w http.ResponseWriter, r *http.Request) *request {
	v := s.visitorOf(r)
	player, saved := s.Records.Identify(v.Credential)
	lang := cmp.Or(v.Lang, saved, v.Preferred, s.Lang)
	asker := records.Asker{Context: r.Context(), Player: player, Lang: lang, Address: v.Address.Addr()}
	return &request{Request: r, w: w, site: s, visitor: v, asker: asker, lang: lang}
}

// Page is what every template is given.
type Page struct {
	Lang i18n.Lang
	// Root and Assets are paths that end in a slash.
	Root, Assets string
	Version      string
	// These four are what a chat app shows of a link.
	Title, Description, URL, Image string
	Addresses
	OtherLanguages []Translation

	forced i18n.Lang // by ?lang=
}

// Translation is a link to the same page in another language.
type Translation struct {
	Lang i18n.Lang
	URL  string
}

// T returns a page message. Its arguments alternate between names and values.
func (p Page) T(key string, pairs ...any) (string, error) {
	return i18n.PageText(p.Lang, key, pairs...)
}

// Href returns a link to a path of the site, in the same language if that was forced.
func (p Page) Href(path string) string { return p.keepLanguage(p.Root + path) }

func (p Page) keepLanguage(link string) string {
	switch {
	case p.forced == "":
		return link
	case strings.Contains(link, "?"):
		return link + "&lang=" + string(p.forced)
	}
	return link + "?lang=" + string(p.forced)
}

// page describes the page that was asked for. Its ssh line joins a room, if code names one.
func (r *request) page(title, description, code string) Page {
	addresses := r.site.Server.Addresses(r.visitor, code)
	assetPath := "/assets/" + Version() + "/"
	page := Page{
		Lang:        r.lang,
		Root:        r.site.prefix + "/",
		Assets:      r.site.prefix + assetPath,
		Version:     Version(),
		Title:       title,
		Description: description,
		URL:         addresses.Site + "/",
		Image:       addresses.Site + assetPath + "preview.png",
		Addresses:   addresses,
		forced:      r.visitor.Lang,
	}
	query := r.URL.Query()
	for _, lang := range i18n.Languages() {
		if lang != r.lang {
			query.Set("lang", string(lang))
			page.OtherLanguages = append(page.OtherLanguages, Translation{Lang: lang, URL: "?" + query.Encode()})
		}
	}
	return page
}

func (r *request) say(message *i18n.Message, args ...any) string { return message.In(r.lang, args...) }

// templates has each page by its file name, parsed together with the shared files.
var templates = sync.OnceValue(func() map[string]*template.Template {
	parsed := map[string]*template.Template{}
	for _, name := range must(fs.Glob(files, "templates/*.html")) {
		page := template.New(name).Funcs(template.FuncMap{"table": tableHTML})
		parsed[path.Base(name)] = must(page.ParseFS(files, "templates/layout.html", "templates/parts.html", name))
	}
	return parsed
})

// render sends a whole page, or nothing if there is an error.
func (r *request) render(status int, name string, data any) error {
	content, err := r.execute(name, data)
	if err == nil {
		r.sendPage(status, content)
	}
	return err
}

// execute returns a page for sendPage, compressed if the client accepts that.
func (r *request) execute(name string, data any) ([]byte, error) {
	var page bytes.Buffer
	if err := templates()[name].ExecuteTemplate(&page, "layout", data); err != nil {
		return nil, err
	}
	if acceptsGzip(r.Request) {
		return gzipped(page.Bytes()), nil
	}
	return page.Bytes(), nil
}

func (r *request) sendPage(status int, content []byte) {
	r.w.Header().Set("Vary", "Accept-Encoding")
	if acceptsGzip(r.Request) {
		r.w.Header().Set("Content-Encoding", "gzip")
	}
	r.send(status, "text/html; charset=utf-8", content)
}

func (r *request) send(status int, contentType string, content []byte) {
	r.w.Header().Set("Content-Type", contentType)
	r.w.Header().Set("Content-Length", strconv.Itoa(len(content)))
	r.w.WriteHeader(status)
	_, _ = r.w.Write(content) //nolint:gosec // html/template has escaped it, and a write fails only if the client has gone
}

// redirect leads to a path of the site. A code in it must be escaped.
func (r *request) redirect(path string) {
	r.w.Header().Set("Location", Page{Root: r.site.prefix + "/", forced: r.visitor.Lang}.Href(path))
	r.w.WriteHeader(http.StatusSeeOther)
}

// noIndex keeps search engines from listing a page whose address holds a code.
func (r *request) noIndex() { r.w.Header().Set("X-Robots-Tag", "noindex") }

type errorPage struct {
	Page
	Message string
	// Form is "room" or "link" if the page asks for such a code, and Code what was typed.
	Form, Code string
	// Reload is the seconds after which the page loads itself again, or empty.
	Reload string
}

// typoShape matches a mistyped code, and never a host code.
var typoShape = regexp.MustCompile(`^\w{1,12}$`)

// fail sends a page that says what went wrong and what can be done.
func (r *request) fail(err error) {
	status := statusOf(err)
	message, forPlayer := i18n.Describe(err, r.lang)
	if !forPlayer {
		r.site.Log.Error("a page failed", "page", r.Pattern, "error", err)
		message = r.say(i18n.Internal)
	}
	data := errorPage{Page: r.page(r.say(i18n.SiteName), message, ""), Message: message}
	switch status {
	case http.StatusNotFound:
		data.Form = "room"
		if strings.HasPrefix(r.URL.Path, "/link") {
			data.Form = "link"
		}
		data.Code = typoShape.FindString(r.PathValue("code"))
	case http.StatusServiceUnavailable:
		data.Reload = retrySeconds
		fallthrough
	case http.StatusTooManyRequests:
		r.w.Header().Set("Retry-After", retrySeconds)
	}
	if err := r.render(status, "error.html", data); err != nil {
		r.site.Log.Error("a page failed", "page", "error", "error", err)
		http.Error(r.w, message, status)
	}
}

var statuses = map[*i18n.Message]int{
	i18n.BadForm:        http.StatusBadRequest,
	i18n.Banned:         http.StatusForbidden,
	i18n.BannedUntil:    http.StatusForbidden,
	i18n.OtherSite:      http.StatusForbidden,
	i18n.ResultsPrivate: http.StatusForbidden,
	i18n.NoSuchPage:     http.StatusNotFound,
	i18n.NoSuchRoom:     http.StatusNotFound,
	i18n.NoGamePage:     http.StatusNotFound,
	i18n.NoLinkPage:     http.StatusNotFound,
	i18n.RoomEndedPage:  http.StatusGone,
	i18n.NoUpgrade:      http.StatusUpgradeRequired,
	i18n.PageRate:       http.StatusTooManyRequests,
	i18n.TooManyCodes:   http.StatusTooManyRequests,
	i18n.Internal:       http.StatusInternalServerError,
	i18n.StoreDown:      http.StatusInternalServerError,
	i18n.ResultsBusy:    http.StatusServiceUnavailable,
}

func statusOf(err error) int {
	for message, status := range statuses {
		if errors.Is(err, message) {
			return status
		}
	}
	if i18n.KindOf(err) == i18n.Fault {
		return http.StatusInternalServerError
	}
	return http.StatusConflict
}
