package web

import (
	"bytes"
	"context"
	"net/http"
	"net/netip"
	"regexp"

	"glassbridge/internal/i18n"
	"glassbridge/internal/records"
	"glassbridge/internal/ui/qr"
	"glassbridge/internal/view"
)

const (
	// maxPageRounds keeps the page of a public race, which has no last round, small.
	// The downloads have every round.
	maxPageRounds = 20
	// maxExports is how many pages of results and downloads are made at once, so
	// that they leave processor time for those who play.
	maxExports = 1
)

// codeShape is what could be a slip in typing a room's code.
var codeShape = regexp.MustCompile(`^\w{1,12}$`)

// roomFinder is Room or RoomToJoin of the records. With either, a wrong code counts as a guess.
type roomFinder func(ctx context.Context, from netip.Addr, typedCode string) (*records.Room, error)

// inRoom makes a page of the room whose code is in the path.
func inRoom(find roomFinder, page func(*request, *records.Room) error) func(*request) error {
	return func(r *request) error {
		r.keepFromSearch()
		found, err := find(r.Context(), r.visitor.Address.Addr(), r.PathValue("code"))
		if err != nil {
			return err
		}
		return page(r, found)
	}
}

// roomPage never repeats the code as it was typed, which may be a host's.
func (r *request) roomPage(room *records.Room, title *i18n.Message, suffix string) Page {
	about := r.say(i18n.SiteAbout)
	if room.Mode != "" {
		about = r.say(i18n.RoomPageAbout, records.ModeTitle(room.Mode), room.Length)
	}
	page := r.page(r.say(title, room.Code), about, room.Code)
	page.URL = page.Site + "/r/" + room.Code + suffix
	page.Image = page.Site + "/r/" + room.Code + "/qr.png"
	return page
}

func (r *request) join(room *records.Room) error {
	r.site.setCookie(r.w, r.Request, &r.visitor)
	return r.render(http.StatusOK, "play.html", playPage{Page: r.roomPage(room, i18n.RoomPageTitle, ""), Code: room.Code})
}

type projectorPage struct {
	Page
	Code, Link, QR string
}

func (r *request) projector(room *records.Room) error {
	page := r.roomPage(room, i18n.ProjectorTitle, "/projector")
	return r.render(http.StatusOK, "projector.html", projectorPage{
		Page: page,
		Code: room.Code,
		Link: page.Site + "/r/" + room.Code,
		QR:   page.Root + "r/" + room.Code + "/qr.png",
	})
}

func (r *request) qrCode(room *records.Room) error {
	picture, err := qrPicture(r.site.Server.Addresses(r.visitor, "").Site + "/r/" + room.Code)
	if err != nil {
		return err
	}
	r.send(http.StatusOK, "image/png", picture)
	return nil
}

func qrPicture(link string) ([]byte, error) {
	code, err := qr.New(link)
	if err != nil {
		return nil, err
	}
	return code.PNG(), nil
}

type resultsPage struct {
	Page
	Code      string
	Open      bool
	Rounds    []records.Round // the newest first
	Scores    *view.Table
	Chart     *view.Chart
	ChartJSON string
	CSV, XLSX string
}

func (r *request) results(room *records.Room) error {
	data := resultsPage{Page: r.roomPage(room, i18n.ResultsTitle, "/results"), Code: room.Code, Open: room.Open}
	data.CSV = data.Root + "r/" + room.Code + "/results.csv"
	data.XLSX = data.Root + "r/" + room.Code + "/results.xlsx"
	data.Description = r.say(i18n.ResultsAbout)
	data.Image = ""
	if err := r.site.export(r.Context(), func() error { return data.read(room) }); err != nil {
		return err
	}
	return r.render(http.StatusOK, "results.html", data)
}

func (p *resultsPage) read(room *records.Room) error {
	rounds, err := room.LatestRounds(p.Lang, maxPageRounds)
	if err != nil || len(rounds) == 0 {
		return err
	}
	scores, err := room.Scores()
	if err != nil {
		return err
	}
	pooled, err := room.Chart()
	if err != nil {
		return err
	}
	p.Rounds = rounds
	p.Scores = records.ScoresTable(p.Lang, scores)
	if pooled.Finished > 0 {
		p.Chart = pooled
	}
	p.ChartJSON, err = encoded(chartOf(p.Chart))
	return err
}

func (r *request) csv(room *records.Room) error {
	var file bytes.Buffer
	if err := r.site.export(r.Context(), func() error { return room.WriteCSV(&file) }); err != nil {
		return err
	}
	r.download(room.Code+".csv", "text/csv; charset=utf-8", file.Bytes())
	return nil
}

func (r *request) workbook(room *records.Room) error {
	var file []byte
	err := r.site.export(r.Context(), func() (err error) {
		file, err = room.Workbook(r.lang)
		return err
	})
	if err != nil {
		return err
	}
	r.download(room.Code+".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", file)
	return nil
}

func (r *request) download(name, contentType string, file []byte) {
	r.w.Header().Set("Content-Disposition", `attachment; filename="glassbridge-`+name+`"`)
	r.send(http.StatusOK, contentType, file)
}

// export runs build in its turn. Sending is no part of it, so that nobody waits for a slow reader.
func (s *Site) export(ctx context.Context, build func() error) error {
	select {
	case s.exporting <- struct{}{}:
	case <-ctx.Done():
		return i18n.PageRate // nobody is left to read it
	}
	defer func() { <-s.exporting }()
	return build()
}
