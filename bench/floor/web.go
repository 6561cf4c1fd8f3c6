package main

import (
	"context"
	"log"
	"net"
	"net/http"

	"github.com/coder/websocket"
)

// serveWeb has an empty page at /, and at /ws a socket that greets and then echoes.
func serveWeb(listener net.Listener) {
	http.HandleFunc("/{$}", func(http.ResponseWriter, *http.Request) {})
	http.HandleFunc("/ws", func(w http.ResponseWriter, r *http.Request) {
		conn, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		defer conn.CloseNow() //nolint:errcheck // the client has gone
		echoMessages(conn)
	})
	log.Fatal(http.Serve(listener, nil)) //nolint:gosec // only the benchmark connects
}

func echoMessages(conn *websocket.Conn) {
	message := []byte("ready")
	for {
		err := conn.Write(context.Background(), websocket.MessageText, message)
		if err != nil {
			return
		}
		_, message, err = conn.Read(context.Background())
		if err != nil {
			return
		}
	}
}
