package session_test

import (
	"context"
	"log"
	"os"
	"strings"

	"glassbridge/session"
)

func Example() {
	in := session.NewInputView(strings.NewReader("3\nU\nD\nU\n"))
	out := session.NewOutputView(os.Stdout)
	out.SetLanguage(session.English)
	if err := session.NewDialogue(in, out).Play(context.Background(), &numbers{1, 0, 1}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Starting the bridge crossing game.
	//
	// Enter the length of the bridge.
	//
	// Choose a pane to step on. (up: U, down: D)
	// [ O ]
	// [   ]
	//
	// Choose a pane to step on. (up: U, down: D)
	// [ O |   ]
	// [   | O ]
	//
	// Choose a pane to step on. (up: U, down: D)
	// [ O |   | O ]
	// [   | O |   ]
	//
	// Final result
	// [ O |   | O ]
	// [   | O |   ]
	//
	// Result: success
	// Total attempts: 1
}
