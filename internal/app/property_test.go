package app

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"glassbridge/e2e/assert"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// Three pages do whatever they are offered. Every offer is accepted, every text
// is fit for a page, and a reconnect leads back to the same place.
func TestOffersAreAcceptedAndAReconnectChangesNothing(t *testing.T) {
	t.Parallel()
	base := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		rapid.SyncTest(t, func(t *rapid.T) {
			dir, err := os.MkdirTemp(base, "")
			assert.NoError(t, err)
			w := openWorld(t, dir)
			defer w.stop()
			walk := &walk{t: t, world: w, people: []*player{w.browser("a"), w.browser("b"), w.browser("")}}
			for range 120 {
				walk.step()
			}
		})
	})
}

type walk struct {
	t      *rapid.T
	world  *world
	people []*player
	names  int
}

func (w *walk) step() {
	i := rapid.IntRange(0, len(w.people)-1).Draw(w.t, "who")
	p := w.people[i]
	w.world.clock.Jump(time.Second)
	synctest.Wait()
	before := p.look().state
	checkTexts(w.t, p)
	if rapid.IntRange(0, 7).Draw(w.t, "reconnect") == 0 {
		if p.state.Back.Action != nil {
			w.people[i] = p.reconnect()
			checkSamePlace(w.t, before, w.people[i].state)
		}
		return
	}
	offer := w.choose(p)
	action := w.fill(p, offer)
	if action == nil {
		return
	}
	if typed := p.session.Parse(offer.Command); offer.Command != "" && offer.Ask == "" && offer.Group == model.AnswerGroup && typed != action {
		w.t.Fatalf("%q is %#v, and not %#v", offer.Command, typed, action)
	}
	if err := p.try(action); err != nil && !turnedAway(action, err) {
		w.t.Fatalf("%#v was offered and refused: %v", action, err)
	}
}

// choose prefers the offers that are in view, so that games and rounds get played.
func (w *walk) choose(p *player) model.Offer {
	offers := p.offers()
	inView := slices.DeleteFunc(p.offers(), func(o model.Offer) bool {
		return !slices.Contains([]model.Group{model.AnswerGroup, model.MainGroup, model.HostGroup}, o.Group)
	})
	if len(inView) > 0 && rapid.IntRange(0, 4).Draw(w.t, "menu") > 0 {
		offers = inView
	}
	return offers[rapid.IntRange(0, len(offers)-1).Draw(w.t, "offer")]
}

// fill answers an offer's question, or returns nil if there is no right answer.
func (w *walk) fill(p *player, offer model.Offer) model.Action {
	if offer.Ask == "" {
		return offer.Action
	}
	w.names++
	text := fmt.Sprintf("Name%d", w.names)
	switch a := offer.Action.(type) {
	case model.UseLink:
		return nil
	case model.Forget:
		text = p.state.Player.Name
	case model.JoinRoom:
		if a.Code != "" {
			break
		}
		i := slices.IndexFunc(w.people, func(other *player) bool {
			return other != p && other.look().state.Room != nil && other.state.Room.Code != "" && (p.state.Room == nil || p.state.Room.Code != other.state.Room.Code)
		})
		if i < 0 {
			return nil
		}
		text = w.people[i].state.Room.Code
	}
	return model.Fill(offer.Action, text)
}

// movedOn reports whether a room has stopped waiting for someone who dropped, as a relay and survival do.
func movedOn(before, after model.State) bool {
	a, b := before.Room, after.Room
	if a == nil || b == nil || a.You.ID != b.You.ID {
		return false
	}
	return a.Turn != b.Turn || a.Beat != nil && b.Beat != nil && (a.Beat.Column != b.Beat.Column || a.Phase != b.Phase)
}

// turnedAway allows for the limits and locks that no offer can know of.
func turnedAway(action model.Action, err error) bool {
	join, joins := action.(model.JoinRoom)
	return errors.Is(err, i18n.TooManyOwn) || joins && join.Code != "" && isAny(err, i18n.RoomLocked, i18n.Kicked, i18n.NoSuchRoom, i18n.RoomEnded)
}

func checkSamePlace(t *rapid.T, before, after model.State) {
	place := func(s model.State) string {
		described := fmt.Sprint(s.Prompt, s.Title, s.Back)
		if s.Game != nil {
			described += fmt.Sprint(s.Game.ID, s.Game.Status)
		}
		if s.Summary != nil {
			described += fmt.Sprint(s.Summary.Lines, s.Summary.ID, s.Summary.Share)
		}
		if s.Room != nil && s.Room.Code != "" {
			described += fmt.Sprint(s.Room.You, s.Room.Chat, s.Room.Totals)
		}
		return described
	}
	if before.Lang == after.Lang && !movedOn(before, after) && place(before) != place(after) {
		t.Fatalf("before: %s\nafter:  %s", place(before), place(after))
	}
}

var terminalWords = regexp.MustCompile(`(^|[ (])/[a-z]|Usage|ERROR|<no value>`)

func checkTexts(t *rapid.T, p *player) {
	state := p.state
	texts := []string{state.Title, state.Hint}
	defaults := 0
	for _, offer := range p.offers() {
		texts = append(texts, offer.Label, offer.Detail, offer.Ask, offer.Confirm)
		defaults += pick(offer.Default, 1, 0)
		if !slices.ContainsFunc(model.ClientActions(), func(a model.Action) bool { return reflect.TypeOf(a) == reflect.TypeOf(offer.Action) }) {
			t.Fatalf("a page cannot send %#v", offer.Action)
		}
	}
	for _, notice := range state.Notices {
		texts = append(texts, notice.Text)
	}
	if state.Room != nil {
		texts = append(texts, state.Room.Status)
	}
	if all := strings.Join(texts, "\n"); terminalWords.MatchString(all) || defaults > 1 {
		t.Fatalf("%d defaults among:\n%s", defaults, all)
	}
}
