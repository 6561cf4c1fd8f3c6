package server

import "glassbridge/internal/clock"

func (c *Config) SetClocks(main, connections clock.Clock) {
	c.clock = main
	c.watchdogClock = connections
}

const (
	WatchTick    = watchTick
	MaxChannels  = maxChannels
	MaxAuthTries = maxAuthTries
	RequestBurst = requestBurst
	InputBurst   = inputBurst
)
