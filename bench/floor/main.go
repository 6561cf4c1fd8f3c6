// Command floor is the least that a game could cost. It verifies the client's
// SSH key, and answers each read with 40 bytes.
package main

import (
	"crypto/ed25519"
	"fmt"
	"log"
	"net"

	"golang.org/x/crypto/ssh"
)

var answer = []byte("\x1b[H> the floor has read your key press\r\n")

func main() {
	_, key, _ := ed25519.GenerateKey(nil) // the system's generator does not fail
	signer, _ := ssh.NewSignerFromKey(key)
	config := &ssh.ServerConfig{PublicKeyCallback: func(ssh.ConnMetadata, ssh.PublicKey) (*ssh.Permissions, error) {
		return &ssh.Permissions{}, nil
	}}
	config.AddHostKey(signer)
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("ssh -p %d 127.0.0.1\n", l.Addr().(*net.TCPAddr).Port)
	for {
		conn, err := l.Accept()
		if err != nil {
			log.Fatal(err)
		}
		go serve(conn, config)
	}
}

func serve(conn net.Conn, config *ssh.ServerConfig) {
	_, channels, requests, err := ssh.NewServerConn(conn, config)
	if err != nil {
		return
	}
	go ssh.DiscardRequests(requests)
	for offer := range channels {
		channel, requests, err := offer.Accept()
		if err != nil {
			return
		}
		go func() {
			for request := range requests {
				_ = request.Reply(true, nil)
				if request.Type == "shell" {
					go echo(channel)
				}
			}
		}()
	}
}

func echo(channel ssh.Channel) {
	defer channel.Close()
	buffer := make([]byte, 256)
	for {
		if _, err := channel.Write(answer); err != nil {
			return
		}
		if _, err := channel.Read(buffer); err != nil {
			return
		}
	}
}
