package server

import "glassbridge/internal/clock"

func (c *Config) SetClocks(main, links clock.Clock) { c.clock, c.linkClock = main, links }

const (
	WatchTick    = watchTick
	MaxChannels  = maxChannels
	MaxAuthTries = maxAuthTries
	RequestBurst = requestBurst
	InputBurst   = inputBurst
)
