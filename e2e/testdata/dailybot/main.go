package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

func main() {
	ctx := context.Background()
	conn, _, err := websocket.Dial(ctx, os.Args[1], nil)
	if err != nil {
		log.Fatal(err)
	}
	defer conn.CloseNow()

	var state struct { // each message changes a part of it
		Ack    int
		Prompt string
		Game   struct {
			Attempts int
			Steps    []struct{ Held bool }
			Over     bool
		}
	}
	sent := 0
	send := func(line string) {
		sent++
		err := conn.Write(ctx, websocket.MessageText, []byte(line))
		for err == nil && state.Ack < sent {
			err = wsjson.Read(ctx, conn, &state)
		}
		if err != nil {
			log.Fatal(err)
		}
	}

	send("/bot on")
	send("/daily")
	holds := map[int]string{} // by column, where U has broken
	for !state.Game.Over {
		column := len(state.Game.Steps)
		if state.Prompt == "retry" {
			holds[column-1] = "D"
			send("R")
		} else {
			send(cmp.Or(holds[column], "U"))
		}
	}
	fmt.Println("crossed in", state.Game.Attempts, "attempts")
}
