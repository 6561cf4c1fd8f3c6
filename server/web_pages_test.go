package server_test

import (
	"archive/zip"
	"image/png"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"
)

// unfurled returns the title and the description that a messenger shows of a page.
func unfurled(page string) string {
	var shown []string
	for _, tag := range regexp.MustCompile(`property="og:(?:title|description)" content="([^"]+)"`).FindAllStringSubmatch(page, -1) {
		shown = append(shown, tag[1])
	}
	return strings.Join(shown, "\n")
}

func assetsOf(page string) string {
	return regexp.MustCompile(`(/bridge)?/assets/\w+/`).FindString(page)
}

func TestPagesAllowNothingFromElsewhere(t *testing.T) {
	t.Parallel()
	b := startServer(t).newBrowser()
	for _, path := range []string{"/", "/top", "/nothing"} {
		header := b.get(path).header
		policy := header.Get("Content-Security-Policy")
		contains(t, policy, "default-src 'none'", "script-src 'self';", "frame-ancestors 'none'")
		lacks(t, policy, "unsafe", "*")
		equal(t, header.Get("X-Content-Type-Options"), "nosniff")
		equal(t, header.Get("Cache-Control"), "no-store")
	}
}

func TestAssetsAreKeptUntilAnUpgrade(t *testing.T) {
	t.Parallel()
	b := startServer(t).newBrowser()
	assets := assetsOf(b.page("/"))
	equal(t, assets, "/assets/"+b.play().State().Version+"/")

	words := b.get(assets + "words.js")
	contains(t, words.header.Get("Cache-Control"), "immutable")
	contains(t, words.header.Get("Content-Type"), "text/javascript")
	equal(t, b.with("Accept-Encoding", "gzip;q=0").get(assets+"words.js").body, words.body)
	equal(t, b.with("Accept-Encoding", "br, gzip").get(assets+"words.js").header.Get("Content-Encoding"), "gzip")
	equal(t, b.with("If-None-Match", words.header.Get("ETag")).get(assets+"words.js").status, http.StatusNotModified)
	equal(t, b.get("/assets/older/words.js").header.Get("Cache-Control"), "no-cache")
	b.expect(assets+"types.d.ts", http.StatusNotFound)
	b.expect(assets, http.StatusNotFound)
	b.page("/favicon.ico")
}

func TestPagesFollowTheVisitorsLanguage(t *testing.T) {
	t.Parallel()
	b := startServer(t).newBrowser()
	contains(t, b.with("Accept-Language", "en").page("/top"), `<html lang="ko">`)
	contains(t, b.page("/top?span=week&lang=en"), `<html lang="en">`, "?lang=ko&amp;span=week")
	b.with("Cookie", "glassbridge_lang=en").expect("/nothing", http.StatusNotFound, "There is no such page.")
}

func TestTheErrorPagesFormTakesACodeAsPeopleTypeIt(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	room := r.newWebPlayer().play().Send("/host race").Room
	spaced := room.Code[:3] + " " + room.Code[3:]
	for _, typed := range []string{spaced, room.Link, room.Link + "/results?lang=en"} {
		contains(t, r.newBrowser().page("/r?code="+url.QueryEscape(typed)), `data-code="`+room.Code+`"`)
	}
}

func TestARoomsPages(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	host := r.newWebPlayer().play()
	code := host.Send("/host class 3").Room.Code
	path := "/r/" + code

	b := r.newBrowser()
	invitation := b.get("/r?code=+" + strings.ToLower(code))
	contains(t, invitation.header.Get("Set-Cookie"), "HttpOnly")
	contains(t, unfurled(invitation.body), code, "3칸")
	contains(t, invitation.body, "ssh -p "+portOf(r.ssh)+" "+code+"@127.0.0.1")
	contains(t, b.page(path+"/projector"), path+"/qr.png")
	_, err := png.Decode(strings.NewReader(b.page(path + "/qr.png")))
	check(t, err)
	b.expect("/r/2ZZZZZ", http.StatusNotFound, "코드", `value="2ZZZZZ"`)

	student := b.play()
	student.Send("/join "+code, "김하늘")
	r.startRound(host)
	student.AwaitPrompt("move")
	lacks(t, b.page(path+"/results"), "김하늘")
	student.Send("U", "U", "U")
	host.Await("the round's end", func(state socketState) bool { return state.Room.State == "finished" })

	contains(t, b.page(path+"/results"), "김하늘", "1라운드", "data-chart", path+"/results.xlsx")
	csv := b.get(path + "/results.csv")
	equal(t, csv.body, succeeds(t, r.ssh, "results "+code+" --csv"))
	contains(t, csv.header.Get("Content-Disposition"), "attachment", code+".csv")
	workbook := b.page(path + "/results.xlsx")
	_, err = zip.NewReader(strings.NewReader(workbook), int64(len(workbook)))
	check(t, err)
}

func TestAGamesPageAndTheBoard(t *testing.T) {
	t.Parallel()
	r := startServer(t, randomBridges)
	s := r.newWebPlayer().play()
	s.Send("/name 하늘", "/daily")
	r.clock.Jump(time.Minute) // or it is a bot's game
	id := cross(s).Result.ID

	b := r.newBrowser()
	page := b.page("/g/" + strings.ToUpper(id))
	contains(t, unfurled(page), "하늘", "15칸", "걸린 시간 1:")
	contains(t, page, "?ghost="+id)
	contains(t, b.page("/top"), "하늘", "/g/"+id)
	contains(t, b.page("/top?span=week"), "하늘")
	lacks(t, b.page("/top?span=yesterday")+b.page("/top?who=bots"), "하늘")

	s.Send("5", "U")
	running := strings.TrimPrefix(s.State().Back, "/resume ")
	b.expect("/g/"+running, http.StatusNotFound)
}

func TestOnlyAPostFromThisSiteLinksABrowser(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	laptop := r.newWebPlayer().play()
	laptop.Send("/name 하늘")
	link := laptop.Ask("/link", "link").Link
	path := "/link/" + link.Code
	equal(t, link.URL, "http://"+r.web+path)
	contains(t, link.QR, "data:image/png;base64,")

	phone := r.newBrowser()
	equal(t, phone.request(http.MethodPost, path, "").status, http.StatusConflict) // it has no cookie
	contains(t, phone.page(path+"?merge=1"), "하늘", `method="post"`)
	equal(t, phone.with("Origin", "https://other.test").request(http.MethodPost, path, "").status, http.StatusForbidden)
	equal(t, phone.with("Sec-Fetch-Site", "cross-site").request(http.MethodPost, path, "").status, http.StatusForbidden)
	if phone.play().State().Player.Name == "하늘" {
		t.Fatal("the browser was linked before it was asked to")
	}

	equal(t, phone.with("Origin", "http://"+r.web).request(http.MethodPost, path, "").status, http.StatusOK)
	equal(t, phone.play().State().Player.Name, "하늘")
	r.newBrowser().expect(path, http.StatusNotFound)
}

func TestABrowserWithRecordsMustAgreeToMerge(t *testing.T) {
	t.Parallel()
	r := startServer(t)
	laptop := r.newWebPlayer().play()
	laptop.Send("/name 하늘")
	path := "/link/" + laptop.Ask("/link", "link").Link.Code
	phone := r.newWebPlayer()
	id := phone.play().Send("3", "U", "U", "U").Result.ID

	refusal := phone.request(http.MethodPost, path, "")
	equal(t, refusal.status, http.StatusConflict)
	contains(t, refusal.body, `name="merge"`)
	equal(t, phone.request(http.MethodPost, path, "merge=1").status, http.StatusOK)
	contains(t, laptop.Ask("/history --json", "report").Text, id)
}

func TestASiteUnderAPathWorksHoweverTheProxyPassesIt(t *testing.T) {
	t.Parallel()
	r := startServer(t, behindProxy("https://play.test/bridge/"))
	b := r.newBrowser().with("Host", "play.test:443").with("X-Forwarded-Proto", "https")
	for _, path := range []string{"/bridge", "/bridge/", "/", "//"} {
		got := b.get(path)
		equal(t, got.status, http.StatusOK)
		contains(t, got.header.Get("Set-Cookie"), "Path=/bridge;", "Secure")
		contains(t, assetsOf(got.body), "/bridge/assets/")
	}
	for _, path := range []string{"/bridge/ws", "/ws", "//ws"} {
		room := b.with("Origin", "https://play.test").connect(path).Send("/host race").Room
		equal(t, room.Link, "https://play.test/bridge/r/"+room.Code)
		contains(t, b.page("/bridge/r/"+room.Code+"/"), `content="`+room.Link+`"`, "@play.test")
	}
	// A proxy that leaves its own Host is known by the public address.
	equal(t, r.newBrowser().with("Origin", "https://play.test").upgradeStatus(), http.StatusSwitchingProtocols)
	contains(t, withCommand("host race", r.newPlayer()).Open(t).Match(`https\S+`)[0], "https://play.test/bridge/r/")
}

func TestLinksFollowAProxyThatIsBelieved(t *testing.T) {
	t.Parallel()
	for want, r := range map[string]*rig{"https://play.test/r/": startServer(t, behindProxy("")), "http://127.0.0.1:": startServer(t)} {
		b := r.newBrowser().with("Host", "play.test:443").with("X-Forwarded-Proto", "https")
		contains(t, b.play().Send("/host race").Room.Link, want)
	}
}
