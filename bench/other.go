//go:build !linux

package main

import "log"

func main() {
	log.Fatal("the benchmark reads other processes' CPU time and memory, which it can do only on Linux")
}
