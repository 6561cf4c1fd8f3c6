package web

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"glassbridge/internal/i18n"
)

type playPage struct {
	Page
	Code string // of the room to join, or empty
}

func (r *request) home() error {
	r.site.setCookie(r.w, r.Request, &r.visitor)
	return r.render(http.StatusOK, "play.html", playPage{Page: r.page(r.say(i18n.SiteName), r.say(i18n.SiteAbout), "")})
}

// typedCode is where a form with a room's code leads.
func (r *request) typedCode() error {
	target := r.site.prefix + "/"
	if code := codeIn(r.URL.Query().Get("code")); code != "" {
		target += "r/" + url.PathEscape(code)
	}
	http.Redirect(r.w, r.Request, target, http.StatusSeeOther) //nolint:gosec // the code is one escaped segment of this site's path
	return nil
}

var roomLink = regexp.MustCompile(`.*/r/([^/?#]*).*`)

// codeIn returns the code in what was typed with spaces, or pasted as a link.
func codeIn(typed string) string {
	joined := strings.Join(strings.Fields(typed), "")
	return roomLink.ReplaceAllString(joined, "$1")
}
