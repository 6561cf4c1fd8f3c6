#!/usr/bin/env bash
# Usage: scripts/fuzz.sh COUNT
# Runs every fuzz target on COUNT inputs. An input that fails is saved in the package's testdata.
# It counts inputs because Go's fuzzer, given a time, now and then reports its own deadline as a failure.
set -euo pipefail
cd "$(dirname "$0")/.."
count=${1:?how many inputs to give each target, such as 100000}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for directory in $(go list -f '{{.Dir}}' ./...); do
	targets=$(cat "$directory"/*.go | sed -n 's/^func \(Fuzz[A-Za-z0-9]*\)(.*/\1/p')
	[[ -n $targets ]] || continue
	# Only this module's code is instrumented, which saves compiling SQLite again.
	go test -c -gcflags='glassbridge/...=-d=libfuzzer' -o "$scratch/fuzz.test" "$directory"
	for target in $targets; do
		echo "${directory#"$PWD"/} $target"
		log=$(cd "$directory" && "$scratch/fuzz.test" -test.run '^$' -test.fuzz "^$target\$" \
			-test.fuzztime "${count}x" -test.fuzzminimizetime 100x -test.fuzzcachedir "$scratch/cache" 2>&1) || {
			echo "$log"
			exit 1
		}
		grep execs <<<"$log" | tail -n 1 || echo "$log"
	done
done
