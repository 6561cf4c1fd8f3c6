package main

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"glassbridge/e2e/client"
)

// advance plays until a player stands in a column, or is across.
func advance(c *client.Client, m *client.Memory, column int) {
	for over := false; !over && m.Position < column; {
		time.Sleep(stride)
		over = c.Step(m)
	}
}

func (s *studio) solo() {
	c := s.player("민지", "")
	s.shoot(c.See("/lang"), "welcome", false)
	s.shoot(c.Send("/help"), "help", false)
	var m client.Memory
	advance(c.Send("12"), &m, 7)
	s.shoot(c, "screen", true)
	s.shoot(c.Send("u"), "error", false)
	s.shoot(c.Type(strings.Repeat(client.ArrowDown, 5)), "fall", false) // or once in 32 times a win
}

func (s *studio) records() {
	c := s.player("지호", "daily").See("/15")
	advance(c, new(client.Memory), 15)
	s.shoot(c, "win", false)
	s.shoot(c.Send("/share"), "share", false)
	s.shoot(c.Send("/top").See("지호").Type(client.ArrowDown), "top", false)
	c.Send("")
	time.Sleep(2 * settling)
	s.shoot(c, "replay", false)
	s.shoot(c.Send("/link"), "link", false)
	advance(c.Send("/ghost"), new(client.Memory), 5)
	s.shoot(c, "ghost", false)
	s.shoot(s.dial.Open(s), "guest", false)
}

// codeOnScreen waits for a lobby, and returns its room's code.
func codeOnScreen(host *client.Client) string {
	return regexp.MustCompile(`(\w+)@play`).FindStringSubmatch(host.See("@play").Screen())[1]
}

func (s *studio) race() {
	host := s.player("서준", "host race")
	code := codeOnScreen(host)
	racers := []*client.Client{host}
	for _, name := range []string{"하은", "Alex", "도윤", "Maya", "지우"} {
		racers = append(racers, s.player(name, "join "+code).See(code))
	}
	s.shoot(host, "lobby", false)
	s.shoot(host.Send("/start"), "countdown", false)
	memories := make([]client.Memory, len(racers))
	for i, c := range racers {
		advance(c, &memories[i], []int{6, 8, 4, 10, 3, 7}[i])
	}
	s.shoot(host, "race", true)
	for i, c := range racers[:3] {
		advance(c, &memories[i], 10)
	}
	s.shoot(host.Send("/stop"), "podium", false)
}

func (s *studio) relay() {
	host := s.player("유나", "host relay")
	code := codeOnScreen(host)
	second := s.player("Sam", "join "+code).See(code)
	host.Send("/start").See(">>").Type(client.ArrowUp)
	s.shoot(second.See(">>").Send("/say 위로 갈까요?"), "turn", false)
	s.shoot(host, "no-turn", false)
}

func (s *studio) class() {
	keyless := s.dial
	keyless.Command = "host class"
	teacher := keyless.Open(s)
	s.shoot(teacher.See("/join"), "way-back", false)
	code := codeOnScreen(teacher.Send("").SeeNo("/join"))
	pupil := s.player("수아", "join "+code+" 수아").See(code)
	var others []*client.Client
	for i := range 60 {
		d := client.Dial{Address: s.dial.Address, Command: fmt.Sprintf("join %s 학생%d", code, i+1)}
		others = append(others, d.Open(s).Expect(code))
	}
	s.shoot(teacher, "projector", false)
	teacher.Send("/start")
	pupil.CrossScreen()
	for _, c := range others[:25] {
		c.Cross()
	}
	s.shoot(teacher, "students", false)
	for _, c := range others[25:55] {
		c.Cross()
	}
	s.shoot(teacher.Send("/stop"), "histogram", false)
	s.shoot(pupil, "own-place", false)
}
