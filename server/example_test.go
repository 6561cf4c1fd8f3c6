package server_test

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"os"
	"strings"

	"glassbridge/server"
	"glassbridge/session"
)

func Example() {
	config := server.DefaultConfig()
	config.Language = session.English
	config.DataDir, _ = os.MkdirTemp("", "glassbridge")
	defer os.RemoveAll(config.DataDir)

	srv, err := server.New(config)
	if err != nil {
		panic(err)
	}
	defer srv.Shutdown(context.Background())
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		panic(err)
	}
	go srv.ServeTelnet(listener)

	player, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		panic(err)
	}
	defer player.Close()
	line, _ := bufio.NewReader(player).ReadString('\n')
	fmt.Println(strings.TrimSpace(line[3:])) // after telnet's one question
	// Output: Starting the bridge crossing game.
}
