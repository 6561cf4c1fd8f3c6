package telnet

import (
	"io"
	"net"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// connected returns both ends of a loopback connection.
func connected(t *testing.T) (client *net.TCPConn, server *Conn) {
	t.Helper()
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	must(t, err)
	defer listener.Close()
	client, err = net.DialTCP("tcp", nil, listener.Addr().(*net.TCPAddr))
	must(t, err)
	t.Cleanup(func() { _ = client.Close() })
	must(t, client.SetDeadline(time.Now().Add(time.Minute)))
	accepted, err := listener.AcceptTCP()
	must(t, err)
	t.Cleanup(func() { _ = accepted.Close() })
	server = NewConn(accepted)
	server.Socket = SocketOf(accepted)
	return client, server
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// sendUrgent sends s, whose last byte is the urgent one.
func sendUrgent(t *testing.T, conn *net.TCPConn, s string) {
	t.Helper()
	raw, err := conn.SyscallConn()
	must(t, err)
	var sendErr error
	must(t, raw.Control(func(fd uintptr) { _, sendErr = unix.SendmsgN(int(fd), []byte(s), nil, nil, unix.MSG_OOB) }))
	must(t, sendErr)
}

func TestASynchDropsDataAndKeepsCommands(t *testing.T) {
	t.Parallel()
	for label, c := range map[string]struct{ urgent, rest, want string }{
		"IAC is urgent, as from BSD":  {"lost\xff", "\xf2kept", "kept"},
		"DM is urgent, as from PuTTY": {"lost" + dataMark, "kept", "kept"},
		"with nothing before it":      {dataMark, "kept", "kept"},
		"IP counts and EC does not":   {"lost\xff\xf7\xff\xf4" + dataMark, "kept", "\x03kept"},
	} {
		client, server := connected(t)
		sendUrgent(t, client, c.urgent)
		_, err := io.WriteString(client, c.rest)
		must(t, err)
		must(t, client.CloseWrite())
		server.Negotiate()
		if got, err := io.ReadAll(server); string(got) != c.want || err != nil {
			t.Errorf("%s: got %q, %v", label, got, err)
		}
	}
}

func TestAbortOutputIsAnsweredWithASynch(t *testing.T) {
	t.Parallel()
	client, server := connected(t)
	urgent := SocketOf(client)
	_, err := io.WriteString(client, "\xff\xf5"+wont+"\x18")
	must(t, err)
	server.Negotiate()
	got := make([]byte, len(opening)+1+len(dataMark))
	_, err = io.ReadFull(client, got[:len(opening)])
	must(t, err)
	raw, err := client.SyscallConn()
	must(t, err)
	must(t, raw.Read(func(uintptr) bool { return urgent.UrgentAhead() })) // waits for urgent data
	_, err = io.ReadFull(client, got[len(opening):])
	if string(got) != opening+"\x00"+dataMark || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}
