//go:build profiling

// The benchmark's -profiles flag compiles this file into cmd/glassbridge, so
// that the released program needs no route for profiles.
package main

import (
	"log"
	"net/http"
	_ "net/http/pprof"
	"os"
)

func init() {
	if address := os.Getenv("BENCH_PROFILES"); address != "" {
		go func() { log.Fatal(http.ListenAndServe(address, nil)) }()
	}
}
