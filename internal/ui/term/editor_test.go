package term

import (
	"slices"
	"strings"
	"testing"
)

func TestEditing(t *testing.T) {
	t.Parallel()
	complete := func(line string) []string {
		return slices.DeleteFunc([]string{"/help", "/host", "/history"}, func(c string) bool { return !strings.HasPrefix(c, line) })
	}
	for input, want := range map[string]string{
		"가\x7fU":                 "U",
		"\u1112\u1161\u11ab\x7f": "",
		"ac\x1b[Db\x05d":         "abcd",
		"aผึ้\x02\x1b[3~":        "a",
		"abc\x01\x1b[3~":         "bc",
		"one two \x17":           "one ",
		"abc\x02\x15":            "c",
		"abc\x02\x0b":            "ab",
		"/he\t":                  "/help ",
		"/\t":                    "/h",
		"/x\t":                   "/x",
		"U\t":                    "U ",

		strings.Repeat("x", 2000) + "\x15ok": "ok",
	} {
		editor := Editor{Complete: complete}
		for _, key := range decodeAll(UTF8, true, []byte(input)) {
			editor.Edit(key)
		}
		if got, err := editor.Take(); got != want || err != nil {
			t.Errorf("%.20q: got %q, %v", input, got, err)
		}
	}
}
