#!/usr/bin/env bash
# Usage: scripts/pictures.sh /path/to/glassbridge
# Retakes docs/demo.gif and docs/race.png from real SSH games in xterm.
# Needs ssh, tmux, xterm, Xvfb, xdotool, ImageMagick, gifsicle and the DejaVu fonts.
set -euo pipefail
binary=$(realpath "${1:?the path of a glassbridge binary}")
docs=$(realpath "$(dirname "$0")/../docs")
cd "$(mktemp -d)"
work=$PWD
tmux() { command tmux -S "$work/tmux" -f /dev/null -u "$@"; }
trap 'set +e; tmux kill-server; kill $(jobs -p) 2>/dev/null; wait; rm -rf "$work"' EXIT

Xvfb -displayfd 3 -screen 0 1024x768x24 3>display 2>/dev/null &
"$binary" --data data --lang en --ssh 127.0.0.1:0 --telnet off --web off --drain 0s >banner 2>log &
until [ -s display ] && grep -q 'ssh -p' banner; do sleep 0.1; done
DISPLAY=:$(<display)
export DISPLAY LANG=C.UTF-8
port=$(grep -m1 -oP 'ssh -p \K\d+' banner)
ssh="ssh -F /dev/null -p $port -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -o LogLevel=error"
ssh-keygen -q -t ed25519 -N '' -f key
$ssh -i key 127.0.0.1 name mina >/dev/null

# tmux lets the script read the screen that xterm shows.
tmux new -d -x 80 -y 24 "TERM=xterm-direct $ssh -i key 127.0.0.1" \; set status off \; set -as terminal-features ',xterm*:RGB'
xterm -fa 'DejaVu Sans Mono' -fs 11 -bg '#0b1020' -fg gray90 -b 8 -geometry 80x24 -e tmux -S "$work/tmux" -u attach 2>/dev/null &
window=$(xdotool search --sync --onlyvisible --class xterm)
shows() { tmux capture-pane -p | grep -qE "$1"; }
await() { for _ in {1..300}; do shows "$1" && return || sleep 0.1; done; return 1; }
press() { tmux send-keys "${@:2}" && sleep "$1"; }

# cross plays from memory, as a person would, until the screen shows $1.
cross() {
	local known=() column=0 key
	until shows "$1"; do
		key=${known[column]:-$(shuf -n1 -e Up Down)}
		known[column]=$key
		press 0.45 "$key"
		column=$((column + 1))
		if shows 'Try again'; then
			known[column - 1]=$([ "$key" = Up ] && echo Down || echo Up)
			column=0
			sleep 0.7
			press 0.4 Enter
		fi
	done
}

await 'length of the bridge'
sleep 1
touch recording
# A frame is kept if it differs from the last. Its name is its time in hundredths of a second.
while [ -e recording ]; do
	now=$(date +%s%2N)
	import -window "$window" -depth 8 next.ppm
	cmp -s next.ppm last.ppm || { cp next.ppm "$now.ppm" && mv next.ppm last.ppm; }
done &
recorder=$!
sleep 2
press 0.7 Enter
cross 'Final result'
sleep 2
press 0 /survival Enter
await 'Column 1/'
for key in Up Right Down; do sleep 2 && press 2.5 "$key"; done
rm recording
wait "$recorder"

rm -f next.ppm
mv last.ppm "$(date +%s%2N).ppm"
mogrify +dither -format gif ./*.ppm
mapfile -t times < <(basename -s .gif ./*.gif)
frames=()
for ((i = 1; i < ${#times[@]}; i++)); do
	frames+=("-d$((times[i] - times[i - 1]))" "${times[i - 1]}.gif")
done
gifsicle -w -O3 --colors 96 --loopcount=forever "${frames[@]}" -o "$docs/demo.gif"

press 1 /leave Enter
press 1 '/host race 8' Enter
code=$(tmux capture-pane -p | grep -m1 -oP 'Room \K\w+')
for name in jun sora alex hana theo; do
	{ sleep 6 && while sleep 0.6; do shuf -n1 -e U D && echo R; done; } | $ssh -T 127.0.0.1 join "$code" "$name" &>/dev/null &
done
await 'Players: 6'
press 0 /start Enter
await 'Choose a pane'
cross 'Progress 5/8|Final result'
import -window "$window" "png8:$docs/race.png"
