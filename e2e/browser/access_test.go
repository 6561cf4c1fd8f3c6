package browser_test

import (
	"strings"
	"testing"

	"glassbridge/e2e/browser"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// Each audit also checks that no page, dialog or table is wider than its window.

func TestASmallDarkPhoneIsAccessibleInEnglish(t *testing.T) {
	t.Parallel()
	audit := browser.NewAuditor(t).Audit
	word := func(key string) string { return wordIn(i18n.English, key) }
	label := func(offer *i18n.Message) string { return offer.In(i18n.English) }
	s := startSite(t)
	champion := s.NewPlayerNamed("WWWWWWWWWWWWWWWW")
	rig.WithCommand("daily", champion).Open(t).Cross()
	device := browser.SmallPhone
	device.Language = "en-GB"

	phone := s.visit(device, "/").See(word("daily"))
	audit(phone)
	audit(phone.Tap(label(i18n.OfferDaily)).See("Choose a pane"))
	for steps := 1; !strings.Contains(phone.Marks(), "X"); steps++ {
		phone.Press("U").SeeSteps(steps)
	}
	audit(phone.Tap(label(i18n.OfferGiveUp)).See(label(i18n.ConfirmGiveUpDaily)))
	audit(phone.Tap(label(i18n.OfferGiveUp)).See("Result: failure"))
	for _, offer := range []*i18n.Message{i18n.OfferProfile, i18n.OfferHistory, i18n.OfferDevices} {
		audit(phone.Tap(word("menu")).Tap(label(offer)).Await(`document.querySelector("dialog .table, dialog .words")`))
		phone.Tap(word("close"))
	}
	audit(phone.Tap(word("menu")))
	audit(phone.Tap(label(i18n.OfferSurvival)).Tap(word("up")).Await(`document.querySelector(".reveal")`))
	audit(phone.Visit(s.url("/top?who=bots")).See("WWWW"))
	audit(phone.Tap(i18n.WithBotMark("WWWWWWWWWWWWWWWW", true, i18n.English)).See(word("raceThis")))
	audit(phone.Visit(s.url("/link/" + rig.LinkCode(t, champion))).See(word("linkTitle")))
}

func TestAHostsPagesAreAccessible(t *testing.T) {
	t.Parallel()
	audit := browser.NewAuditor(t).Audit
	s := startSite(t)
	host := s.visit(browser.Laptop, "/")
	audit(host.Tap(word("plan.OpenRoom")))
	code := openRoom(host.Tap(word("close")), model.Class, "3")
	const longest = "가장긴이름은스물네글자까지쓸수있다고들었습니다요"
	pupil := rig.JoinRoom(t, s.NewPlayer(), code, longest)
	pupil.Send("/say 안녕하세요")
	audit(host.See(longest, "안녕하세요"))
	audit(host.Tap(longest).See(say(i18n.OfferMerge)))
	wall := s.visit(browser.Projector, "/r/"+code+"/projector")
	audit(wall.See(longest))

	host.Tap(word("close")).Tap(say(i18n.OfferStart))
	pupil.Cross()
	audit(wall.See(word("chartObserved")))
	audit(host.See(word("chartObserved")))

	plan := word("plan.SetPlan")
	host.Tap(plan).Tap(word("mode.race")).Tap(plan).Await(dialogClosed).Tap(say(i18n.OfferNextRound))
	audit(wall.See("0/3"))
	host.Cross(3)
	pupil.Cross()
	audit(host.Await(`document.querySelector(".podium")`).Tap(say(i18n.OfferFinale)).See(word("champion")))
	audit(wall.See(word("champion")))
	host.Become(browser.SmallPhone)
	audit(host.Tap(say(i18n.OfferResults)).Await(`document.querySelector("dialog table")`))
	audit(host.Visit(s.url("/r/" + code + "/results?lang=en")).See(longest))
}
