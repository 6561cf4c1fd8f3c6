// Bot plays one round of survival, in the public room or in the room with the given code:
//
//	go run ./examples/bot ws://localhost:2280/ws [CODE]
package main

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// state is the part of the socket's fields that the bot reads. Each message changes some of them.
type state struct {
	Ack  int
	Room *struct {
		You            string
		Length, Column int
	}
	Progress struct {
		MayMove bool `json:"may_move"`
	}
	Game      struct{ Attempts int } // 1 + falls
	Standings []struct{ Name string }
	Result    *struct{ Lines []string }
	Text      []struct{ Text string }
}

// choose spends the spare life late, and risks the last one only to catch up at the end.
func choose(s state) string {
	left := s.Room.Length - s.Room.Column + 1
	spare := s.Game.Attempts == 1
	behind := s.Standings[0].Name != s.Room.You
	if spare && left <= 5 || behind && left <= 2 {
		return []string{"U", "D"}[rand.IntN(2)]
	}
	return "W"
}

func main() {
	if len(os.Args) < 2 {
		log.Fatal("usage: bot URL [CODE]")
	}
	join := "/survival"
	if len(os.Args) > 2 {
		join = "/join " + os.Args[2]
	}
	ctx := context.Background()
	conn, _, err := websocket.Dial(ctx, os.Args[1], nil)
	check(err)
	// A report such as /results --json is one message, which in a large room is over the default 32 KiB.
	conn.SetReadLimit(64 << 20)

	var s state
	sent := 0
	send := func(line string) {
		sent++
		check(conn.Write(ctx, websocket.MessageText, []byte(line)))
		for s.Ack < sent {
			check(wsjson.Read(ctx, conn, &s))
		}
	}

	send("/bot on")
	send(join)
	for s.Result == nil {
		switch {
		case s.Room == nil:
			check(fmt.Errorf("not in a room: %v", s.Text))
		case s.Progress.MayMove:
			send(choose(s))
		default:
			check(wsjson.Read(ctx, conn, &s))
		}
	}
	fmt.Println(strings.Join(s.Result.Lines, "\n"))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
