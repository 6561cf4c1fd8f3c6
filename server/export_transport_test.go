package server

import "golang.org/x/time/rate"

const (
	AdminSessions = adminSessions
	HeaderTimeout = headerTimeout
)

// RationSlowExchanges allows that many, and next to no more as time passes.
func (s *Server) RationSlowExchanges(count int) {
	s.slowExchanges.SetLimit(rate.Limit(1e-6))
	s.slowExchanges.SetBurst(count)
}

func (s *Server) SlowExchangesLeft() int { return int(s.slowExchanges.Tokens()) }

// LargeBacklogsInUse counts the connections that hold much unread input.
func (s *Server) LargeBacklogsInUse() int { return len(s.largeBacklogs) }

// FillLargeBacklogs leaves every connection with only the small backlog, as a flood does.
func (s *Server) FillLargeBacklogs() {
	for range cap(s.largeBacklogs) {
		s.largeBacklogs <- struct{}{}
	}
}

// Programs compare configurations, and a field such as a slice would break them.
var _ map[Config]bool
