package client

import "bufio"

// The options and commands of telnet, by the names in its RFCs.
const (
	ttype = 24
	naws  = 31
	se    = 240
	sb    = 250
	will  = 251
	do    = 253
	iac   = 255
)

// telnetReader is a client that agrees to everything, or with no terminal, netcat.
type telnetReader struct {
	in   *bufio.Reader
	wire *Wire
	dial Dial
}

func (t *telnetReader) Read(p []byte) (n int, err error) {
	for n == 0 || n < len(p) && t.in.Buffered() > 0 {
		b, err := t.in.ReadByte()
		if err == nil && b == iac {
			err = t.command()
		} else if err == nil {
			p[n] = b
			n++
		}
		if err != nil {
			return n, err
		}
	}
	return n, nil
}

func (t *telnetReader) command() error {
	verb, err := t.in.ReadByte()
	if err != nil || verb < sb {
		return err // the commands below SB, such as NOP, have no option and need no reply
	}
	option, err := t.in.ReadByte()
	var reply []byte
	switch verb {
	case sb:
		_, err = t.in.ReadBytes(se)
		reply = append(append([]byte{iac, sb, ttype, 0}, t.dial.Term...), iac, se)
	case will:
		reply = []byte{iac, do, option}
	case do:
		reply = []byte{iac, will, option}
	}
	if err != nil || t.dial.Term == "" {
		return err
	}
	_, err = t.wire.Conn.Write(reply)
	if err == nil && verb == do && option == naws {
		err = t.wire.Resize(t.dial.Width, t.dial.Height)
	}
	return err
}
