package socket

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"glassbridge/e2e/assert"
	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
	"glassbridge/internal/ui/term"
)

func TestActionsAsJSON(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]model.Action{
		`{"side":"U","type":"Step"}`:                                 model.Step{Side: game.Up},
		`{"ask_who":true,"code":"X","pin":"0123","type":"JoinRoom"}`: model.JoinRoom{Code: "X", PIN: "0123", AskWho: true},
		`{"name":"Ben Lee","type":"Rename","who":{"id":3}}`:          model.Rename{Who: model.Who{ID: 3}, Name: "Ben Lee"},
		`{"day":20000,"type":"PlayDaily"}`:                           model.PlayDaily{Day: 20000},
	} {
		got, err := decodeAction([]byte(text))
		assert.NoError(t, err)
		assert.Equal(t, got, want)
		assert.Equal(t, string(marshal(encodeAction(want))), text)
	}
	filled, _ := decodeAction([]byte(`{"type":"Say","fill":"a\nb\u001b"}`))
	assert.Equal[model.Action](t, filled, model.Say{Text: "a b\ufffd"})
}

func TestBadActionsNameTheCause(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]error{
		`{`:                                  i18n.ActionSyntax,
		`{"side":"U"}`:                       i18n.ActionSyntax,
		`{"type":"Administer"}`:              i18n.ActionUnknown,
		`{"type":"Step","lane":"U"}`:         i18n.ActionFields,
		`{"type":"Step"}`:                    i18n.ActionValue,
		`{"type":"Step","side":"R"}`:         i18n.ActionValue,
		`{"type":"NewGame","length":"5"}`:    i18n.ActionValue,
		`{"type":"OpenRoom","mode":"daily"}`: i18n.ActionValue,
		`{"type":"SetLanguage","lang":"xx"}`: i18n.ActionValue,
		`{"type":"Say","fill":1}`:            i18n.ActionValue,
	} {
		if _, err := decodeAction([]byte(text)); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", text, err, want)
		}
	}
}

func FuzzDecodeAction(f *testing.F) {
	for _, action := range model.ClientActions() {
		f.Add(marshal(encodeAction(action)))
	}
	f.Add([]byte(`{"type":"Rename","who":{"name":"a\n"},"fill":"b","merge":true}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		action, err := decodeAction(text)
		if err != nil {
			if i18n.KindOf(err) == i18n.Fault {
				t.Fatalf("%v has no words for a player", err)
			}
			return
		}
		again, err := decodeAction(marshal(encodeAction(action)))
		assert.NoError(t, err)
		assert.Equal(t, again, action)
	})
}

func FuzzReadLine(f *testing.F) {
	for _, seed := range []string{"", "U", "/say 안녕\r\n", "a\x1b[2J\nb", "\xff", strings.Repeat("x", 1024), strings.Repeat("x", 1025)} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		line, err := readLine(bytes.NewReader(text))
		if len(text) <= term.MaxLine && err != nil || len(text) > maxMessage && err == nil {
			t.Fatalf("%d bytes gave the error %v", len(text), err)
		}
		if !utf8.ValidString(line) || strings.ContainsFunc(line, unicode.IsControl) {
			t.Fatalf("%q could not have been typed", line)
		}
	})
}
