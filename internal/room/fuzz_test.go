package room

import (
	"log/slog"
	"strings"
	"testing"

	"glassbridge/internal/i18n"
	"glassbridge/internal/store"
)

func FuzzSplitCode(f *testing.F) {
	f.Add("2abcde-token")
	f.Add("ubuntu")
	f.Fuzz(func(t *testing.T, word string) {
		if code, _, ok := SplitCode(word); ok && (len(code) != codeLength || code[0] > '9' || i18n.Clean(code) != code) {
			t.Errorf("%q passed for a code", code)
		}
		issued := NewCode()
		if code, _, ok := SplitCode(strings.ToLower(issued) + "-" + word); !ok || code != issued || strings.ContainsAny(code, "0O1I") {
			t.Errorf("%s was read as %s", issued, code)
		}
	})
}

// FuzzStoredRoom holds that a stored room is either skipped or can be played in.
func FuzzStoredRoom(f *testing.F) {
	for _, mode := range []*Mode{Relay, Class} {
		h := newHouse(allUp{})
		host := h.host(f, mode, 3, guest("host"))
		h.join(f, host, guest("kim"))
		check(f, host.AsHost().Start())
		h.disk.write(true)
		f.Add(h.disk.rooms[host.room.Code].State)
		h.Close()
	}
	f.Add([]byte(`{"plan":{"mode":"race","length":3},"phase":"playing","round":{"mode":"relay","length":3}}`))
	f.Fuzz(func(t *testing.T, state []byte) {
		h := newHouse(allUp{})
		h.disk.rooms["2AAAAA"] = store.Room{Code: "2AAAAA", State: state}
		h.Restore(slog.New(slog.DiscardHandler))
		defer h.Close()
		r := h.Find("2AAAAA")
		if r == nil {
			return
		}
		if m, err := r.Join(t.Context(), guest("kim")); err == nil {
			_, _ = m.Play('U')
			equal(t, m.Peek().Code, "2AAAAA")
			m.Leave()
		}
		_, err := h.CloseRoom("2AAAAA")
		h.disk.write(true)
		if h.disk.rooms["2AAAAA"].State != nil {
			t.Errorf("the room did not close: %v", err)
		}
	})
}
