#!/usr/bin/env bash
# Usage: scripts/smoke.sh /path/to/glassbridge
# Starts the binary with no set-up in an empty directory, and plays it with ssh.
set -euo pipefail
binary=$(realpath "${1:?the path of a glassbridge binary}")
home=$(mktemp -d)
cd "$home"

coproc server { exec env -i HOME="$home" "$binary" --ssh 127.0.0.1:0 --telnet off --web off; }
pid=$!
trap 'kill "$pid" 2>/dev/null || true; rm -rf "$home"' EXIT
read -r -t 60 _ <&"${server[0]}"
read -r -t 60 _ _ port _ <&"${server[0]}"

printf '3\nU\nQ\nU\nQ\nU\nQ\n' |
	ssh -F /dev/null -T -p "$port" -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -o LogLevel=error 127.0.0.1 >transcript
grep '총 시도한 횟수: 1' transcript
kill "$pid"
wait "$pid"
