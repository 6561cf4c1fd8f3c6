package binary

import (
	"fmt"
	"io"
	"os"
	"strings"

	"glassbridge/e2e/client"
)

// floodWithoutReading connects 300 clients, prints a line, and has each send 1.3 MiB.
func floodWithoutReading(address string) error {
	const (
		clients = 300
		size    = 1300 << 10
	)
	flood := []byte(strings.Repeat("/help\n", size/len("/help\n")))
	var wires []*client.Wire
	for range clients {
		wire, err := client.Dial{Address: address, Key: client.NewKey()}.Connect()
		if err != nil {
			return err
		}
		wires = append(wires, wire)
	}
	fmt.Println("connected")
	for _, wire := range wires {
		go func() { _, _ = wire.Write(flood) }() // it may be closed on the way, and ends with the process
	}
	_, err := io.Copy(io.Discard, os.Stdin)
	return err
}
