package telnet

// Commands of RFC 854.
const (
	cmdSE   = 240
	cmdBRK  = 243
	cmdIP   = 244
	cmdEC   = 247
	cmdEL   = 248
	cmdSB   = 250
	cmdWill = 251
	cmdWont = 252
	cmdDo   = 253
	cmdDont = 254
	cmdIAC  = 255
)

// maxSubnegotiation is far above the longest that a client has reason to send:
// a terminal name has 40 characters at most.
const maxSubnegotiation = 1024

type parserState uint8

const (
	inData parserState = iota
	afterIAC
	afterVerb
	inSub
	inSubAfterIAC
)

// parser splits the client's bytes into data and protocol. It is a byte state
// machine, so how the input was split never matters.
type parser struct {
	state parserState
	verb  byte
	sub   []byte // the option, then its parameters
}

// listener receives what is not data.
type listener interface {
	option(verb, option byte)
	subnegotiation(option byte, parameters []byte)
}

// parse filters p in place and returns the data.
func (s *parser) parse(p []byte, l listener) ([]byte, error) {
	data := p[:0]
	for _, b := range p {
		if b, ok := s.take(b, l); ok {
			data = append(data, b)
		}
		if len(s.sub) > maxSubnegotiation {
			return data, ErrEndlessSubnegotiation
		}
	}
	return data, nil
}

func (s *parser) take(b byte, l listener) (data byte, ok bool) {
	state := s.state
	s.state = inData
	switch state {
	case inData:
		if b != cmdIAC {
			return b, true
		}
		s.state = afterIAC
	case afterIAC:
		return s.command(b)
	case afterVerb:
		l.option(s.verb, b)
	case inSub:
		if s.state = inSubAfterIAC; b != cmdIAC {
			s.state, s.sub = inSub, append(s.sub, b)
		}
	case inSubAfterIAC:
		s.subCommand(b, l)
	}
	return 0, false
}

func (s *parser) command(b byte) (data byte, ok bool) {
	switch b {
	case cmdIAC:
		return b, true
	case cmdIP, cmdBRK:
		return 0x03, true // Ctrl+C
	case cmdEC:
		return 0x7f, true
	case cmdEL:
		return 0x15, true // Ctrl+U
	case cmdSB:
		s.state = inSub
	case cmdWill, cmdWont, cmdDo, cmdDont:
		s.state, s.verb = afterVerb, b
	}
	return 0, false
}

func (s *parser) subCommand(b byte, l listener) {
	// BusyBox does not double 255 in a window size, so a size that ends in it
	// runs into the IAC of IAC SE.
	if b == cmdSE && len(s.sub) > 0 {
		l.subnegotiation(s.sub[0], s.sub[1:])
	}
	switch {
	case b == cmdSE:
		s.sub = nil
	case b == cmdIAC && len(s.sub) == 4 && s.sub[0] == optNAWS:
		s.state, s.sub = inSubAfterIAC, append(s.sub, b)
	case b == cmdIAC && len(s.sub) == 5 && s.sub[0] == optNAWS:
		s.state = inSubAfterIAC
	case b == cmdIAC:
		s.state, s.sub = inSub, append(s.sub, b)
	default:
		s.state, s.sub = inSub, append(s.sub, cmdIAC, b)
	}
}
