package session

import (
	"context"
	"errors"
	"io"

	"glassbridge/game"
	"glassbridge/internal/i18n"
)

// Run plays one whole console game, in Korean, on a random bridge.
func Run(ctx context.Context, in io.Reader, out io.Writer) error {
	d := NewDialogue(NewInputView(in), NewOutputView(out))
	return d.Play(ctx, game.BridgeRandomNumberGenerator{})
}

// Play plays one whole game on a bridge made from generator's numbers. It
// returns nil after the result, and io.ErrUnexpectedEOF if the input ends
// before it. It looks at ctx between answers; to end a blocked read, close the reader.
func (d *Dialogue) Play(ctx context.Context, generator game.BridgeNumberGenerator) error {
	g := &console{maker: game.NewBridgeMaker(generator)}
	err := d.out.PrintStart()
	for err == nil && g.Prompt() != 0 {
		err = ctx.Err()
		if err == nil {
			err = d.Step(g)
		}
		if _, ok := errors.AsType[*CommandError](err); ok {
			err = d.refuse(i18n.NoCommands)
		}
	}
	switch {
	case errors.Is(err, io.EOF):
		return io.ErrUnexpectedEOF
	case err != nil:
		return err
	}
	return d.out.PrintResult(g.game.Status())
}

// console is a Game that keeps no record.
type console struct {
	maker game.BridgeMaker
	game  *game.BridgeGame
}

func (c *console) Prompt() Prompt {
	if c.game == nil {
		return LengthPrompt
	}
	return PromptFor(c.game.Status())
}

func (c *console) Begin(size int) error {
	bridge, err := c.maker.MakeBridge(size)
	if err == nil {
		c.game, err = game.NewBridgeGame(bridge)
	}
	return err
}

func (c *console) Move(side game.Side) (game.Status, error) {
	_, err := c.game.Move(side)
	return c.game.Status(), err
}

func (c *console) Decide(command GameCommand) error {
	if command == Retry {
		return c.game.Retry()
	}
	return c.game.GiveUp()
}
