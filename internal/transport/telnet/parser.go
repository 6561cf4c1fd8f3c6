package telnet

// Commands of RFC 854, and two of RFC 1184 that clients send without asking.
const (
	cmdEOF   = 236
	cmdAbort = 238
	cmdSE    = 240
	cmdNOP   = 241
	cmdDM    = 242
	cmdBRK   = 243
	cmdIP    = 244
	cmdAO    = 245
	cmdAYT   = 246
	cmdEC    = 247
	cmdEL    = 248
	cmdSB    = 250
	cmdWill  = 251
	cmdWont  = 252
	cmdDo    = 253
	cmdDont  = 254
	cmdIAC   = 255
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

// listener receives what a parser finds.
type listener interface {
	data(b byte)
	command(code byte)
	option(verb, option byte)
	subnegotiation(option byte, parameters []byte)
}

func (s *parser) parse(p []byte, l listener) error {
	for _, b := range p {
		s.state = s.take(b, l)
		if len(s.sub) > maxSubnegotiation {
			return ErrEndlessSubnegotiation
		}
	}
	return nil
}

// take returns the next state.
func (s *parser) take(b byte, l listener) parserState {
	switch s.state {
	case inData:
		if b == cmdIAC {
			return afterIAC
		}
		l.data(b)
	case afterIAC:
		return s.takeCommand(b, l)
	case afterVerb:
		l.option(s.verb, b)
	case inSub:
		if b == cmdIAC {
			return inSubAfterIAC
		}
		s.sub = append(s.sub, b)
		return inSub
	case inSubAfterIAC:
		return s.takeSubCommand(b, l)
	}
	return inData
}

func (s *parser) takeCommand(b byte, l listener) parserState {
	switch b {
	case cmdIAC:
		l.data(b)
	case cmdSB:
		return inSub
	case cmdWill, cmdWont, cmdDo, cmdDont:
		s.verb = b
		return afterVerb
	default:
		l.command(b)
	}
	return inData
}

func (s *parser) takeSubCommand(b byte, l listener) parserState {
	// BusyBox does not double 255 in a window size, so a size that ends in it
	// runs into the IAC of IAC SE.
	switch {
	case b == cmdSE:
		if len(s.sub) > 0 {
			l.subnegotiation(s.sub[0], s.sub[1:])
		}
		s.sub = nil
		return inData
	case b == cmdIAC && len(s.sub) == 4 && s.sub[0] == optNAWS:
		s.sub = append(s.sub, b)
		return inSubAfterIAC
	case b == cmdIAC && len(s.sub) == 5 && s.sub[0] == optNAWS:
		return inSubAfterIAC
	case b == cmdIAC:
		s.sub = append(s.sub, b)
	default:
		s.sub = append(s.sub, cmdIAC, b)
	}
	return inSub
}
