package screen

import (
	"strings"
	"testing"

	"glassbridge/internal/i18n"
	"glassbridge/internal/ui/term"
	"glassbridge/internal/view"
)

var (
	askLength = view.Line(view.PromptEntry, i18n.AskLength.In(i18n.English))
	opening   = view.Line(view.TitleEntry, i18n.Start.In(i18n.English))
)

func homeState() view.State {
	return view.State{Prompt: view.LengthPrompt, Hint: "Pick 3 to 20.", Home: &view.Home{
		Returning: true,
		News:      []string{"Streak: 3 days", "Leader: Maya, 0:41.2", "12 online"},
		Ways:      []view.Way{{Command: "daily", Label: "Today's bridge"}, {Command: "race", Label: "Race someone"}},
	}}
}

func TestTheFirstScreenHasThePromptTheNewsAndTheWays(t *testing.T) {
	t.Parallel()
	for _, size := range sizes {
		w := openWindow(t, size[0], size[1]).show(homeState(), opening, askLength)
		w.shows("Enter the length", "Streak: 3 days", "Leader: Maya", "12 online", "/daily", "/race")
	}
}

func TestTheLogoStaysWhenTheNewsArrives(t *testing.T) {
	t.Parallel()
	for _, size := range sizes[1:] {
		w := openWindow(t, size[0], size[1]).show(view.State{Prompt: view.LengthPrompt}, opening, askLength)
		logo, _, _ := strings.Cut(w.shows("######", "~~~", "Enter the length").View(), "Starting")
		w.show(homeState()).shows(logo, "Today's bridge")
	}
}

func TestTheMessageOfTheDayStandsUntilTheFirstAnswer(t *testing.T) {
	t.Parallel()
	message := view.Line(view.MessageEntry, "Welcome!\nBe kind.\n\nA contest\nis on\ntoday.")
	for _, size := range sizes {
		w := openWindow(t, size[0], size[1]).show(homeState(), opening, message, askLength)
		w.shows("Welcome!", "today.", "Enter the length").typeIn("3").hit(term.KeyEnter).answered("3").hides("Welcome!")
	}
	openWindow(t, 80, 24).show(homeState(), opening, message, askLength).shows("/daily")
}

func TestSharingIsOfferedAfterADaily(t *testing.T) {
	t.Parallel()
	state := stateAfter(acrossMoves)
	state.Prompt = view.AgainPrompt
	for _, size := range sizes {
		openWindow(t, size[0], size[1]).show(state).hides("/share")
	}
	state.Share = "Glassbridge 2026-12-25\nno slips\n"
	for _, size := range sizes {
		openWindow(t, size[0], size[1]).show(state).shows("/share", "Result: success")
	}
}
