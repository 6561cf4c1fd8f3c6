package model

import (
	"strings"

	"glassbridge/game"
	"glassbridge/internal/i18n"
)

// namedInList is how many people of a list are named. The rest are counted.
const namedInList = 3

// DescribeStep says the last of some steps in a sentence, for someone who cannot see a map.
func DescribeStep(steps []game.Step, lang i18n.Lang) string {
	step := steps[len(steps)-1]
	if step.Held {
		return i18n.PaneHeld.In(lang, len(steps), lane(step.Side))
	}
	return i18n.PaneBroke.In(lang, len(steps), lane(step.Side))
}

func lane(side game.Side) *i18n.Message {
	if side == game.Down {
		return i18n.LowerLane
	}
	return i18n.UpperLane
}

// DescribeNames lists the first few names and counts the rest.
func DescribeNames(names []string, lang i18n.Lang) string {
	if len(names) > namedInList {
		return i18n.AndOthers.In(lang, strings.Join(names[:namedInList], ", "), len(names)-namedInList)
	}
	return i18n.People.In(lang, strings.Join(names, ", "))
}

// Describe says how a beat ended, in a sentence or two.
func (r *Reveal) Describe(lang i18n.Lang) string {
	sentences := []string{i18n.RevealHolds.In(lang, r.Column, lane(r.Holds))}
	if r.Pushed {
		sentences = append(sentences, i18n.RevealPushed.In(lang))
	}
	if len(r.Winners) > 0 {
		sentences = append(sentences, i18n.RevealWinners.In(lang, describeJumpers(r.Winners, lang), r.Share))
	}
	if len(r.Fallen) > 0 {
		sentences = append(sentences, i18n.RevealFallen.In(lang, describeJumpers(r.Fallen, lang)))
	}
	return strings.Join(sentences, " ")
}

func describeJumpers(jumpers []Jumper, lang i18n.Lang) string {
	names := make([]string, len(jumpers))
	for i, jumper := range jumpers {
		names[i] = jumper.Name
	}
	return DescribeNames(names, lang)
}
