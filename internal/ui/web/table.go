package web

import (
	"fmt"
	"html"
	"html/template"
	"strings"

	"glassbridge/internal/model"
)

// tableHTML draws a table. The name in a row that stands for a game links to its replay.
// It is not a template because a full room's page has 24,000 cells.
func tableHTML(page Page, table *model.Table) template.HTML {
	var out strings.Builder
	out.WriteString(`<div class="table" tabindex="0"><table><thead><tr>`)
	cellTags := make([]string, len(table.Columns))
	for i, column := range table.Columns {
		cellTags[i] = "<td" + attributesOf(column) + ">"
		out.WriteString("<th" + attributesOf(column) + ">" + html.EscapeString(column.Title))
	}
	out.WriteString("<tbody>")
	for _, row := range table.Rows {
		out.WriteString("\n<tr>")
		for i, cell := range row.Cells {
			cell = html.EscapeString(cell)
			if row.Game != "" && table.Columns[i].Name {
				cell = fmt.Sprintf(`<a href="%s">%s</a>`, html.EscapeString(page.Href("g/"+row.Game)), cell)
			}
			out.WriteString(cellTags[i])
			out.WriteString(cell)
		}
	}
	out.WriteString("</table></div>")
	return template.HTML(out.String()) //nolint:gosec // all text is escaped above
}

func attributesOf(column model.Column) (attributes string) {
	switch {
	case column.Numeric:
		attributes = ` class="numeric"`
	case column.Name:
		attributes = ` class="name"`
	}
	if column.Priority > 0 {
		attributes += fmt.Sprintf(` data-priority="%d"`, column.Priority)
	}
	return attributes
}
