package view_test

import (
	"slices"
	"testing"

	"glassbridge/internal/i18n"
	"glassbridge/internal/ui/term"
	"glassbridge/internal/view"
)

func TestATableIsAlignedInTheClientsEncoding(t *testing.T) {
	t.Parallel()
	table := view.NewTable("en", i18n.ColumnName, i18n.ColumnSlips)
	table.Add("Иван", "0")
	table.Add("Mina", "12")
	for encoding, want := range map[term.Encoding][]string{
		term.UTF8:  {"Name  Slips", "Иван      0", "Mina     12"},
		term.CP949: {"Name      Slips", "Иван      0", "Mina         12"},
	} {
		if got := table.Lines(view.AnyWidth, encoding); !slices.Equal(got, want) {
			t.Errorf("in %v the lines are %q, not %q", encoding, got, want)
		}
	}
}
