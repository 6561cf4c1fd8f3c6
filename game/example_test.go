package game_test

import (
	"fmt"
	"log"

	"glassbridge/game"
)

func Example() {
	bridge, err := game.NewBridgeMaker(&numbers{1, 0, 0}).MakeBridge(3)
	if err != nil {
		log.Fatal(err)
	}
	g, err := game.NewBridgeGame(bridge)
	if err != nil {
		log.Fatal(err)
	}
	for _, side := range []game.Side{game.Up, game.Up} {
		held, err := g.Move(side)
		fmt.Println(side, held, err)
	}
	_, err = g.Move(game.Down)
	fmt.Println(err)
	// Output:
	// U true <nil>
	// U false <nil>
	// game: wrong state: cannot move after a fall
}
