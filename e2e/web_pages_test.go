package e2e

import (
	"archive/zip"
	"encoding/json"
	"image/png"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
)

// unfurled returns the title and the description that a chat app shows of a page.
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
	b := rig.Start(t).NewBrowser()
	for _, path := range []string{"/", "/top", "/nothing"} {
		header := b.Get(path).Header
		policy := header.Get("Content-Security-Policy")
		assert.Contains(t, policy, "default-src 'none'", "script-src 'self';", "frame-ancestors 'none'")
		assert.Lacks(t, policy, "unsafe", "*")
		assert.Equal(t, header.Get("X-Content-Type-Options"), "nosniff")
		assert.Equal(t, header.Get("Cache-Control"), "no-store")
		assert.Equal(t, header.Get("Referrer-Policy"), "strict-origin")
	}
}

func TestAssetsAreKeptUntilAnUpgrade(t *testing.T) {
	t.Parallel()
	b := rig.Start(t).NewBrowser()
	assets := assetsOf(b.Page("/"))
	assert.Equal(t, assets, "/assets/"+b.Play().State().Version+"/")

	words := b.Get(assets + "words.js")
	assert.Contains(t, words.Header.Get("Cache-Control"), "immutable")
	assert.Contains(t, words.Header.Get("Content-Type"), "text/javascript")
	assert.Equal(t, b.With("Accept-Encoding", "gzip;q=0").Get(assets+"words.js").Body, words.Body)
	assert.Equal(t, b.With("Accept-Encoding", "br, gzip").Get(assets+"words.js").Header.Get("Content-Encoding"), "gzip")
	assert.Equal(t, b.With("If-None-Match", words.Header.Get("ETag")).Get(assets+"words.js").Status, http.StatusNotModified)
	assert.Equal(t, b.Get("/assets/older/words.js").Header.Get("Cache-Control"), "no-cache")
	b.Expect(assets+"types.d.ts", http.StatusNotFound)
	b.Expect(assets, http.StatusNotFound)
	b.Page("/favicon.ico")
}

func TestTheManifestAndThePreviewPictureExist(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	b := r.NewBrowser()
	var manifest struct{ Icons []struct{ Src string } }
	assert.NoError(t, json.Unmarshal([]byte(b.Page("/manifest.webmanifest")), &manifest))
	assert.Equal(t, len(manifest.Icons), 2)
	assets := assetsOf(b.Page("/"))
	assert.Contains(t, b.Page("/"), `og:image" content="http://`+r.Web+assets+`preview.png"`, assets+"icon-180.png")
	for _, path := range []string{manifest.Icons[0].Src, manifest.Icons[1].Src, assets + "preview.png", assets + "icon-180.png"} {
		_, err := png.Decode(strings.NewReader(b.Page(path)))
		assert.NoError(t, err)
	}
}

func TestAPagesLanguageIsForcedThenThePlayersThenTheBrowsersThenTheServers(t *testing.T) {
	t.Parallel()
	b := rig.Start(t).NewWebPlayer()
	assert.Contains(t, b.With("Accept-Language", "fr").Page("/top"), `<html lang="ko">`)
	english := b.With("Accept-Language", "fr, en-GB;q=0.8, ko;q=0.5")
	english.Expect("/nothing", http.StatusNotFound, i18n.NoSuchPage.In(i18n.English))
	assert.Equal(t, english.Play().State().Lang, "en")

	english.Play().Send("/lang ko")
	assert.Eventually(t, "the player's language", func() bool { return strings.Contains(english.Page("/"), `<html lang="ko">`) })
	assert.Contains(t, b.Page("/top?span=week&lang=en"), `<html lang="en">`, "?lang=ko&amp;span=week", "/top?span=all&amp;lang=en")
}

func TestALinkWorksWithWhatAChatAppAddsToIt(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	code := r.NewWebPlayer().Play().Send("/host race").Room.Code
	for _, stuck := range []string{".", ",", ")", "!!", "...", "%22", "%E2%80%A6", url.PathEscape("로")} {
		assert.Contains(t, r.NewBrowser().Page("/r/"+code+stuck), `data-code="`+code+`"`)
	}
	r.NewBrowser().Page("/r/" + code + "/results.")
}

func TestAMistypedLinkCodeGetsAPageAboutLinkCodes(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	b := r.NewBrowser()
	page := b.Expect("/link/ZZZZZZZZZZ", http.StatusNotFound, i18n.NoLinkPage.In(i18n.Korean), `action="/link"`, `value="ZZZZZZZZZZ"`)
	assert.Lacks(t, page, `action="/r"`)
	assert.Contains(t, b.Page("/link?code="+rig.LinkCode(t, r.NewPlayerNamed("하늘"))), "하늘")
}

func TestASocketRequestThatLostItsUpgradeIsNamed(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.NewBrowser().With("Sec-WebSocket-Key", "AAAAAAAAAAAAAAAAAAAAAA==").Expect("/ws", http.StatusUpgradeRequired, i18n.NoUpgrade.In(i18n.Korean))
	assert.Contains(t, r.Log.String(), "WARN", "no Upgrade header")
}

func TestTheErrorPagesFormTakesACodeAsPeopleTypeIt(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	room := r.NewWebPlayer().Play().Send("/host race").Room
	spaced := room.Code[:3] + " " + room.Code[3:]
	for _, typed := range []string{spaced, room.Link, room.Link + "/results?lang=en"} {
		assert.Contains(t, r.NewBrowser().Page("/r?code="+url.QueryEscape(typed)), `data-code="`+room.Code+`"`)
	}
}

func TestARoomsPages(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	teacher := r.NewWebPlayer()
	host := teacher.Play()
	code := host.Send("/host class 3").Room.Code
	path := "/r/" + code

	b := r.NewBrowser()
	invitation := b.Get("/r?code=+" + strings.ToLower(code))
	assert.Contains(t, invitation.Header.Get("Set-Cookie"), "HttpOnly")
	assert.Contains(t, unfurled(invitation.Body), code, "3칸")
	assert.Contains(t, invitation.Body, "ssh -p "+rig.PortOf(r.SSH)+" "+code+"@127.0.0.1")
	b.Page(path + "/projector")
	_, err := png.Decode(strings.NewReader(b.Page(path + "/qr.png")))
	assert.NoError(t, err)
	b.Expect("/r/2ZZZZZ", http.StatusNotFound, "코드", `value="2ZZZZZ"`)

	student := b.Play()
	student.Send("/join "+code, "김하늘")
	r.StartRound(host)
	student.AwaitPrompt("move")
	assert.Lacks(t, teacher.Page(path+"/results"), "김하늘")
	student.Send("U", "U", "U")
	host.Await("the round's end", func(state client.SocketState) bool { return state.Room.State == "finished" })

	assert.Contains(t, teacher.Page(path+"/results"), "김하늘", "1라운드", "data-chart", `"./results.xlsx"`)
	assert.Contains(t, teacher.Page(path+"/results/"), `"../results.xlsx"`)
	csv := teacher.Get(path + "/results.csv")
	assert.Contains(t, csv.Body, "1,1,김하늘,3,true,")
	assert.Contains(t, csv.Header.Get("Content-Disposition"), "attachment", code+".csv")
	workbook := teacher.Page(path + "/results.xlsx")
	_, err = zip.NewReader(strings.NewReader(workbook), int64(len(workbook)))
	assert.NoError(t, err)
}

// playClass plays one class round of a guest teacher, and returns the room's code and host code.
func playClass(t *testing.T, r *rig.Server, pupils map[string]*rig.Browser) (code, hostCode string) {
	t.Helper()
	teacher := r.NewBrowser().Play()
	code = teacher.Send("/host class 3").Room.Code
	hostCode = regexp.MustCompile(code + `-\w+`).FindString(teacher.Ask("/room --json", "report").Text)
	var seated []*client.Socket
	for name, b := range pupils {
		pupil := b.Play()
		pupil.Send("/join " + code + " " + name)
		seated = append(seated, pupil)
	}
	r.StartRound(teacher)
	for _, pupil := range seated {
		pupil.AwaitPrompt("move")
		pupil.Send("U", "U", "U", "/leave")
	}
	teacher.Await("the round's end", func(state client.SocketState) bool { return state.Room.State == "finished" })
	return code, hostCode
}

func TestClassResultsArePrivateOverHTTPAndSSH(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	mina, stranger := r.NewWebPlayer(), r.NewWebPlayer()
	code, hostCode := playClass(t, r, map[string]*rig.Browser{"Mina": mina, "O'Brien": r.NewWebPlayer()})
	private := i18n.ResultsPrivate.In(i18n.Korean)
	for _, page := range []string{"/results", "/results.csv", "/results.xlsx"} {
		assert.Lacks(t, stranger.Expect("/r/"+code+page, http.StatusForbidden, private), "Mina", "Brien")
	}
	stranger.Expect("/r/"+code+"/results", http.StatusForbidden, "data-chart", `action="/results"`)
	for _, command := range []string{"results " + code, "results " + code + " --xlsx", "scores " + code + " --json"} {
		rig.Fails(t, r.NewPlayer(), command, 1, private)
	}
	assert.Contains(t, rig.Succeeds(t, r.SSH, "chart "+code+" 3 --json"), `"finished":2`)

	for _, page := range []string{"/results", "/results.csv"} {
		own := mina.Page("/r/" + code + page)
		assert.Contains(t, own, "Mina")
		assert.Lacks(t, own, "Brien")
	}

	_, secret, _ := strings.Cut(hostCode, "-")
	all := stranger.Get("/r/" + hostCode + "/results")
	assert.Contains(t, all.Body, "Mina", "O&#39;Brien")
	assert.Contains(t, stranger.Page("/results?code="+hostCode), "Mina")
	csv := stranger.Get("/r/" + hostCode + "/results.csv")
	assert.Equal(t, csv.Body, rig.Succeeds(t, r.SSH, "results "+hostCode+" --csv"))
	assert.Contains(t, csv.Body, "O'Brien")
	wrong := stranger.Expect("/r/"+hostCode+"2/results", http.StatusNotFound)
	assert.Lacks(t, all.Body+wrong+csv.Header.Get("Content-Disposition")+stranger.Page("/r/"+hostCode)+r.Log.String(), secret)
}

func TestAClosedRoomsLinkSaysSoAndItsOwnerReopensIt(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	mina, stranger := r.NewWebPlayer(), r.NewWebPlayer()
	code, hostCode := playClass(t, r, map[string]*rig.Browser{"Mina": mina})
	rig.Succeeds(t, r.Admin, "admin close "+code)
	ended, err := i18n.PageText(i18n.Korean, "roomHasEnded")
	assert.NoError(t, err)

	assert.Lacks(t, stranger.Expect("/r/"+code+"?reopen", http.StatusForbidden, ended, "data-chart"), "Mina", "?reopen")
	assert.Lacks(t, mina.Expect("/r/"+code, http.StatusOK, ended, "Mina"), "?reopen")
	assert.Lacks(t, stranger.Expect("/r/"+hostCode+"/projector", http.StatusGone, i18n.RoomEndedPage.In(i18n.Korean, code)), "Mina")
	stranger.Expect("/r/"+hostCode, http.StatusOK, ended, "Mina", `"./?reopen"`)
	assert.Contains(t, stranger.Page("/r/"+hostCode+"/?reopen"), `data-code="`+hostCode+`"`)
	assert.Equal(t, stranger.Play().Send("/join "+hostCode).Room.Code, code)
}

func TestAGamesPageAndTheBoard(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.RandomBridges)
	s := r.NewWebPlayer().Play()
	s.Send("/name 하늘", "/daily")
	r.Clock.Jump(time.Minute) // or it is a bot's game
	id := rig.Cross(s).Result.ID

	b := r.NewBrowser()
	page := b.Page("/g/" + strings.ToUpper(id))
	assert.Contains(t, unfurled(page), "하늘", "15칸", "걸린 시간 1:")
	assert.Contains(t, page, "?ghost="+id)
	assert.Contains(t, b.Page("/top"), "하늘", "/g/"+id)
	assert.Contains(t, b.Page("/top?span=week"), "하늘")
	assert.Lacks(t, b.Page("/top?span=yesterday")+b.Page("/top?who=bots"), "하늘")

	s.Send("5", "U")
	running := strings.TrimPrefix(s.State().Back, "/resume ")
	b.Expect("/g/"+running, http.StatusNotFound)
}

func TestOnlyAPostFromThisSiteLinksABrowser(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	laptop := r.NewWebPlayer().Play()
	laptop.Send("/name 하늘")
	link := laptop.Ask("/link", "link").Link
	path := "/link/" + link.Code
	assert.Equal(t, link.URL, "http://"+r.Web+path)
	assert.Contains(t, link.QR, "data:image/png;base64,")

	phone := r.NewBrowser()
	assert.Equal(t, phone.Request(http.MethodPost, path, "").Status, http.StatusConflict) // it has no cookie
	assert.Contains(t, phone.Page(path+"?merge=1"), "하늘", `method="post"`)
	assert.Equal(t, phone.With("Origin", "https://other.test").Request(http.MethodPost, path, "").Status, http.StatusForbidden)
	assert.Equal(t, phone.With("Sec-Fetch-Site", "cross-site").Request(http.MethodPost, path, "").Status, http.StatusForbidden)
	if phone.Play().State().Player.Name == "하늘" {
		t.Fatal("the browser was linked before it was asked to")
	}

	assert.Equal(t, phone.With("Origin", "http://"+r.Web).Request(http.MethodPost, path, "").Status, http.StatusOK)
	assert.Equal(t, phone.Play().State().Player.Name, "하늘")
	r.NewBrowser().Expect(path, http.StatusNotFound)
}

func TestABrowserWithRecordsMustAgreeToMerge(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	laptop := r.NewWebPlayer().Play()
	laptop.Send("/name 하늘")
	path := "/link/" + laptop.Ask("/link", "link").Link.Code
	phone := r.NewWebPlayer()
	id := phone.Play().Send("3", "U", "U", "U").Result.ID

	refusal := phone.Request(http.MethodPost, path, "")
	assert.Equal(t, refusal.Status, http.StatusConflict)
	assert.Contains(t, refusal.Body, `name="merge"`)
	assert.Equal(t, phone.Request(http.MethodPost, path, "merge=1").Status, http.StatusOK)
	assert.Contains(t, laptop.Ask("/history --json", "report").Text, id)
}

func TestASiteUnderAPathWorksHoweverTheProxyPassesIt(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.BehindProxy("https://play.test/bridge/"))
	b := r.NewBrowser().With("Host", "play.test:443").With("X-Forwarded-Proto", "https")
	for _, path := range []string{"/bridge", "/bridge/", "/", "//"} {
		got := b.Get(path)
		assert.Equal(t, got.Status, http.StatusOK)
		assert.Contains(t, got.Header.Get("Set-Cookie"), "Path=/bridge;", "Secure")
		assert.Contains(t, assetsOf(got.Body), "/bridge/assets/")
	}
	for _, path := range []string{"/bridge/ws", "/ws", "//ws"} {
		room := b.With("Origin", "https://play.test").Connect(path).Send("/host race").Room
		assert.Equal(t, room.Link, "https://play.test/bridge/r/"+room.Code)
		assert.Contains(t, b.Page("/bridge/r/"+room.Code+"/"), `content="`+room.Link+`"`, "@play.test")
	}
	// A proxy that leaves its own Host is known by the public address.
	assert.Equal(t, r.NewBrowser().With("Origin", "https://play.test").UpgradeStatus(), http.StatusSwitchingProtocols)
	assert.Contains(t, rig.WithCommand("host race", r.NewPlayer()).Open(t).Match(`https\S+`)[0], "https://play.test/bridge/r/")
}

func TestLinksHaveTheAddressThatThePageIsOn(t *testing.T) {
	t.Parallel()
	for _, r := range []*rig.Server{rig.Start(t, rig.BehindProxy("")), rig.Start(t)} {
		b := r.NewBrowser().With("Host", "play.test:443").With("X-Forwarded-Proto", "https")
		assert.Contains(t, b.Play().Send("/host race").Room.Link, "https://play.test/r/")
	}

	r := rig.Start(t)
	tunnel := r.NewBrowser().With("Host", "tunnel.test").With("Origin", "https://tunnel.test")
	room := tunnel.Play().Send("/host race").Room
	assert.Equal(t, room.Link, "https://tunnel.test/r/"+room.Code)
	// What one client claims changes nobody else's links.
	assert.Lacks(t, r.NewWebPlayer().Play().Send("/join "+room.Code).Room.Link, "tunnel")
}
