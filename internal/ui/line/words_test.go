package line

import (
	"slices"
	"testing"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/ui/term"
)

func TestATableFitsTheClientsEncodingAndWidth(t *testing.T) {
	t.Parallel()
	table := &model.Table{Columns: []model.Column{{Title: "Name", Name: true}, {Title: "Slips", Numeric: true}, {Title: "Game", Priority: 1}}}
	table.Add("Иван", "0", "a")
	table.Add("Mina-Mina", "12", "b")
	for _, c := range []struct {
		encoding term.Encoding
		width    int
		want     []string
	}{
		{term.UTF8, 80, []string{"Name       Slips  Game", "Иван           0  a", "Mina-Mina     12  b"}},
		{term.CP949, 16, []string{"Name       Slips", "Иван       0", "Mina-Mina     12"}},
		{term.UTF8, 14, []string{"Name     Slips", "Иван         0", "Mina-M~     12"}},
	} {
		if got := TableLines(table, c.width, c.encoding); !slices.Equal(got, c.want) {
			t.Errorf("in %v at %d the lines are %q, not %q", c.encoding, c.width, got, c.want)
		}
	}
}

func TestLinesThatNobodyAskedForStartWithAStar(t *testing.T) {
	t.Parallel()
	for want, event := range map[string]model.Event{
		"* one\n* two":  model.Text{Role: model.News, Text: "one\ntwo"},
		"* <~Mina> hi":  model.ChatLine{Name: "Mina", Watching: true, Text: "hi"},
		"an answer":     model.Text{Role: model.Reply, Text: "an answer"},
		"* still there": model.Text{Role: model.Warning, Text: "still there"},
	} {
		if got := Words(event, i18n.Fallback); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
