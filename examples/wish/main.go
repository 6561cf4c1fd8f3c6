// Command wish serves the game from a plain Wish server: ssh -p 23234 localhost
package main

import (
	"errors"
	"log"

	"github.com/charmbracelet/ssh"
	"github.com/charmbracelet/wish"

	"glassbridge/server"
)

func main() {
	game, err := server.New(server.Config{DataDir: "data"})
	if err != nil {
		log.Fatal(err)
	}
	srv, err := wish.NewServer(
		wish.WithAddress("localhost:23234"),
		wish.WithHostKeyPath("data/ssh_host_ed25519_key"),
		wish.WithPublicKeyAuth(func(ssh.Context, ssh.PublicKey) bool { return true }),
		wish.WithMiddleware(game.Middleware()),
	)
	if err == nil {
		err = srv.ListenAndServe()
	}
	log.Fatal(errors.Join(err, game.Close()))
}
