// The benchmark's -pprof flag compiles this file into cmd/glassbridge.
package main

import (
	"log"
	"net/http"
	_ "net/http/pprof"
	"os"
)

func init() {
	go func() { log.Fatal(http.ListenAndServe(os.Getenv("BENCH_PPROF"), nil)) }()
}
