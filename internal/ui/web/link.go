package web

import (
	"errors"
	"net/http"

	"glassbridge/internal/i18n"
)

// maxForm is ample for a form with one checkbox.
const maxForm = 1024

type linkPage struct {
	Page
	Code, Name string
	NeedsMerge bool // the browser has records of its own
	Done       bool
	Error      string
}

// peekLink returns the page for the code in the path, and leaves the code unused.
func (r *request) peekLink() (linkPage, error) {
	code := r.PathValue("code")
	r.noIndex()
	r.setCookie()
	name, err := r.site.Server.PeekLink(r.visitor, code)
	if errors.Is(err, i18n.NoSuchLink) {
		err = i18n.NoLinkPage
	}
	return linkPage{Page: r.page(r.say(i18n.LinkPageTitle), r.say(i18n.LinkPageAbout), ""), Code: code, Name: name}, err
}

// askToLink leaves the code unused, since chat apps fetch a link to show its title.
func (r *request) askToLink() error {
	data, err := r.peekLink()
	if err != nil {
		return err
	}
	return r.render(http.StatusOK, "link.html", data)
}

func (r *request) link() error {
	if !r.site.fromThisSite(r.Request) {
		return i18n.OtherSite
	}
	r.Body = http.MaxBytesReader(r.w, r.Body, maxForm)
	if err := r.ParseForm(); err != nil {
		return i18n.BadForm
	}
	// The GET set a cookie. If the browser refused it, linking would only waste the code.
	if r.visitor.Credential == "" {
		return i18n.NeedsCookies
	}
	data, err := r.peekLink()
	if err != nil {
		return err
	}
	err = r.site.Server.Link(r.Context(), r.visitor, data.Code, r.PostForm.Get("merge") != "")
	if errors.Is(err, i18n.LinkNeedsMerge) {
		data.NeedsMerge = true
		data.Error = r.say(i18n.ConfirmMerge)
		return r.render(http.StatusConflict, "link.html", data)
	}
	if errors.Is(err, i18n.NoSuchLink) {
		return i18n.NoLinkPage
	}
	if err != nil {
		return err
	}
	data.Done = true
	return r.render(http.StatusOK, "link.html", data)
}
