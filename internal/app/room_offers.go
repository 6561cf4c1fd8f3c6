package app

import (
	"slices"
	"strings"

	"glassbridge/internal/i18n"
	"glassbridge/internal/model"
)

// offer adds what fits the moment in the room.
func (p *roomPlace) offer(s *Session, state *model.State) {
	view, you := &p.view, p.view.You
	if you.Host && !p.running() && p.canStart() {
		add(state, byDefault(s.offer(model.MainGroup, model.StartRound{}, pick(view.Round == 0, i18n.OfferStart, i18n.OfferNextRound))))
	}
	if view.Public && !you.Playing && view.Phase == model.PhasePlaying && you.Entered {
		add(state, byDefault(s.offer(model.MainGroup, model.JoinPublic{Mode: view.Mode}, i18n.OfferAgain)))
	}
	if p.awaitsRivals() {
		add(state, s.offer(model.MainGroup, model.RaceGhosts{}, i18n.OfferGhostsMeanwhile))
	}
	if p.resultStands() && p.result.canShow(s) {
		add(state, s.offer(model.MainGroup, model.ShowShare{ID: p.result.record.ID}, i18n.OfferShare))
	}
	if !view.Public && !you.Muted && (!view.ChatOff || you.Host) {
		add(state, asking(s.offer(model.RoomGroup, model.Say{}, i18n.OfferChat), s.say(i18n.AskChat)))
	}
}

func (p *roomPlace) running() bool { return p.view.Phase == model.PhasePlaying || p.view.StartsIn > 0 }

// menu returns the rest of what can be done in the room.
func (p *roomPlace) menu(s *Session) (offers []model.Offer) {
	view, you := &p.view, p.view.You
	if you.Host {
		offers = p.hostMenu(s)
	}
	if you.Watching && !view.Public && s.ui.Device() != model.Projector {
		offers = append(offers, s.offer(model.RoomGroup, model.JoinRoom{Code: view.Code}, i18n.OfferTakeSeat))
	} else if you.Owner && !you.Teacher && !you.Playing && !you.Watching {
		offers = append(offers, s.offer(model.HostGroup, model.JoinRoom{Code: view.Code, Watch: true}, i18n.OfferSitOut))
	}
	offers = append(offers, s.offer(model.RoomGroup, model.ShowRoom{}, i18n.OfferRoomInfo))
	if len(view.Totals) > 0 {
		offers = append(offers, s.offer(model.RoomGroup, model.ShowScores{}, i18n.OfferScores), s.offer(model.RoomGroup, model.ShowResults{}, i18n.OfferResults))
	}
	if view.Chart != nil {
		offers = append(offers, s.offer(model.RoomGroup, model.ShowChart{}, i18n.OfferChart))
	}
	leave := s.offer(model.RoomGroup, model.LeaveRoom{}, i18n.OfferLeave)
	if you.Playing {
		leave.Confirm = s.say(i18n.ConfirmLeaveGame)
	} else if p.hasCompany() {
		leave.Confirm = s.say(i18n.ConfirmLeaveAsHost)
	}
	return append(offers, leave)
}

func (p *roomPlace) hostMenu(s *Session) (offers []model.Offer) {
	view := &p.view
	if p.running() {
		stop := s.offer(model.HostGroup, model.StopRound{}, i18n.OfferStop)
		if view.Phase == model.PhasePlaying {
			stop.Confirm = s.say(i18n.ConfirmStop)
		}
		offers = append(offers, stop)
	}
	// A stand-in who may not read the class's totals has only their own.
	if !p.running() && view.Champions == nil && len(view.Totals) > 0 && view.Totals[0].Points > 0 && (view.You.Owner || len(view.Totals) > 1) {
		offers = append(offers, s.offer(model.HostGroup, model.Finale{}, i18n.OfferFinale))
	}
	offers = append(offers, s.offer(model.HostGroup, model.ShowPeople{}, i18n.OfferPeople))
	for _, mode := range model.RoomModes() {
		offers = append(offers, detailed(s.offer(model.HostGroup, model.SetPlan{Mode: mode}, i18n.OfferPlan, mode.Title()), s.say(mode.About())))
	}
	offers = append(offers,
		s.offer(model.HostGroup, model.SetLock{On: !view.Locked}, pick(view.Locked, i18n.OfferUnlock, i18n.OfferLock)),
		s.offer(model.HostGroup, model.SetChat{On: view.ChatOff}, pick(view.ChatOff, i18n.OfferChatOn, i18n.OfferChatOff)))
	if view.Kicked > 0 {
		offers = append(offers, s.offer(model.HostGroup, model.Readmit{}, i18n.OfferReadmitAll))
	}
	return offers
}

// canStart reports whether anyone would play the next round.
func (p *roomPlace) canStart() bool {
	teacher := p.view.NextPlan.Mode == model.Class
	return slices.ContainsFunc(p.view.People, func(other model.Person) bool {
		return !other.Away && !other.Watching && !other.Gone && !other.Kicked && (!teacher || !other.Host)
	})
}

// confirmLeaving adds a confirmation to offers that would leave the room, and drops the offer to join this same room.
func (p *roomPlace) confirmLeaving(s *Session, offers []model.Offer) []model.Offer {
	here := model.Action(model.JoinPublic{Mode: p.view.Mode})
	offers = slices.DeleteFunc(offers, func(o model.Offer) bool { return p.view.Public && o.Action == here })
	warning := i18n.ConfirmLeave
	switch you := p.view.You; {
	case you.Playing, you.Host:
		warning = i18n.ConfirmStepOut
	case p.view.Public:
		return offers // nothing is lost
	}
	for i, o := range offers {
		offers[i].Confirm = strings.TrimSpace(s.say(warning) + " " + o.Confirm)
	}
	return offers
}

// personOffers returns what the host can do to one participant.
func (p *roomPlace) personOffers(s *Session, person model.Person) (offers []model.Offer) {
	who, you := model.Who{ID: person.ID}, p.view.You
	if you.Owner {
		offers = append(offers, asking(s.offer(model.HostGroup, model.Rename{Who: who}, i18n.OfferRename), s.say(i18n.AskNewName)))
	}
	if person.Owner || person.ID == you.ID {
		return offers
	}
	if person.Kicked {
		offers = append(offers, s.offer(model.HostGroup, model.Readmit{Who: who}, i18n.OfferReadmit))
	} else {
		offers = append(offers,
			s.offer(model.HostGroup, model.SetMute{Who: who, On: !person.Muted}, pick(person.Muted, i18n.OfferUnmute, i18n.OfferMute)),
			confirming(s.offer(model.HostGroup, model.Kick{Who: who}, i18n.OfferKick), s.say(i18n.ConfirmKick, person.Name)))
	}
	if you.Owner {
		merge := asking(s.offer(model.HostGroup, model.Rename{Who: who, Merge: true}, i18n.OfferMerge), s.say(i18n.AskMergeName))
		offers = append(offers,
			confirming(merge, s.say(i18n.ConfirmMergePeople, person.Name)),
			confirming(s.offer(model.HostGroup, model.ErasePerson{Who: who}, i18n.OfferErasePerson), s.say(i18n.ConfirmErasePerson, person.Name)))
	}
	return offers
}
