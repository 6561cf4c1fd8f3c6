package web

import (
	"net/http"
	"net/url"
	"strings"
	"time"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/records"
	"glassbridge/internal/room"
	"glassbridge/internal/ui/qr"
	"glassbridge/internal/ui/web/socket"
)

// inRoom makes a handler for the room whose code or host code is in the path.
func inRoom[R any](find func(records.Asker, string) (R, error), handle func(*request, R) error) func(*request) error {
	return func(r *request) error {
		r.noIndex()
		found, err := find(r.asker, r.PathValue("code"))
		if err != nil {
			return err
		}
		return handle(r, found)
	}
}

// roomPage never repeats the code in the path, which may be a host code.
func (r *request) roomPage(room room.Info, title *i18n.Message, suffix string) Page {
	about := r.say(i18n.SiteAbout)
	if room.Open {
		about = r.say(i18n.RoomPageAbout, room.Mode.Title(), room.Length)
	}
	page := r.page(r.say(title, room.Code), about, room.Code)
	page.URL += "r/" + room.Code + suffix
	return page
}

func (r *request) join(room room.Info) error {
	code := room.Code
	if !room.Open {
		code = r.PathValue("code") // a guest owner needs the host code from here on
		if !r.URL.Query().Has("reopen") || !r.owns(code) {
			r.redirect("r/" + url.PathEscape(code) + "/results")
			return nil
		}
	}
	r.setCookie()
	return r.render(http.StatusOK, "play.html", playPage{Page: r.roomPage(room, i18n.RoomPageTitle, ""), Code: code})
}

func (r *request) owns(code string) bool {
	found, err := r.site.Records.FindRoom(r.asker, code)
	return err == nil && found.Owner
}

func (r *request) projector(room room.Info) error {
	if !room.Open {
		return i18n.RoomEndedPage.With(room.Code) // not its results, which may be private
	}
	r.setCookie() // a locked room lets in a projector that it knows
	return r.render(http.StatusOK, "projector.html", playPage{Page: r.roomPage(room, i18n.ProjectorTitle, "/projector"), Code: room.Code})
}

func (r *request) qrCode(room room.Info) error {
	code, err := qr.New(r.roomPage(room, i18n.RoomPageTitle, "").URL)
	if err == nil {
		r.send(http.StatusOK, "image/png", code.PNG())
	}
	return err
}

type resultsPage struct {
	Page
	*records.Room
	records.Summary
	Charts []chartCard
	// These links are relative, so a host code in the path is kept but never written into the page.
	CSV, XLSX, Reopen string
}

type chartCard struct{ Title, Counts, JSON string }

// results shows what the visitor may read. For someone who may read no results, that is still the charts.
func (r *request) results(room *records.Room) error {
	data := resultsPage{Page: r.roomPage(room.Info, i18n.ResultsTitle, "/results"), Room: room}
	data.Description = r.say(i18n.ResultsAbout)
	directory := "./"
	if path, _, _ := strings.Cut(r.RequestURI, "?"); strings.HasSuffix(path, "/") {
		directory = "../"
	}
	data.CSV = directory + "results.csv"
	data.XLSX = data.keepLanguage(directory + "results.xlsx")
	data.Reopen = data.keepLanguage(directory + "?reopen")

	status := http.StatusOK
	if !room.MayRead() {
		status = http.StatusForbidden
	}
	build := func(summary records.Summary) ([]byte, error) {
		data := data // so that the tables are freed before the page is sent
		data.Summary = summary
		for _, chart := range summary.Charts {
			data.Charts = append(data.Charts, chartCard{
				Title:  r.say(i18n.ChartTitle, chart.Length, chart.Rounds),
				Counts: r.say(i18n.HistogramRest, chart.Finished, chart.Unfinished),
				JSON:   socket.ChartJSON(chart),
			})
		}
		return r.execute("results.html", data)
	}
	return room.SendSummary(build, func(page []byte) { r.sendPage(status, page) })
}

func (r *request) csv(room *records.Room) error {
	return r.download(room, model.CSV, "text/csv; charset=utf-8")
}

func (r *request) workbook(room *records.Room) error {
	return r.download(room, model.XLSX, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")
}

// download streams a room's results as a file.
func (r *request) download(room *records.Room, format model.Format, contentType string) error {
	events, err := room.Results(format)
	if err != nil {
		return err
	}
	name := "glassbridge-" + room.Code
	if room.Incomplete {
		name += "-incomplete"
	}
	begun := false
	for event, err := range events {
		if err != nil && !begun {
			return err
		}
		if err != nil {
			r.site.Log.Warn("a download was cut short", "page", r.Pattern, "error", err)
			// Break the connection, so that the client knows that the file is incomplete.
			_ = http.NewResponseController(r.w).SetWriteDeadline(time.Unix(1, 0))
			return nil
		}
		data, ok := event.(model.Data)
		if !ok {
			continue
		}
		if !begun {
			r.w.Header().Set("Content-Type", contentType)
			r.w.Header().Set("Content-Disposition", `attachment; filename="`+name+"."+string(format)+`"`)
			begun = true
		}
		if _, err := r.w.Write(data.Bytes); err != nil {
			break // the client has gone
		}
	}
	return nil
}
