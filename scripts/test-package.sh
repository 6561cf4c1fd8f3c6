#!/usr/bin/env bash
# Usage, as root: scripts/test-package.sh FILE.deb
# Installs the package, plays a game, backs it up, restores it and removes the package.
set -euo pipefail
package=$(realpath "${1:?the path of a .deb file}")
if [[ -e /etc/glassbridge ]] || command -v glassbridge >/dev/null; then
	echo "Glassbridge is installed on this machine, and this test would remove it" >&2
	exit 1
fi
scratch=$(mktemp -d)
cd "$scratch"
trap 'kill "${pid:-}" 2>/dev/null || true; dpkg --purge glassbridge; rm -rf "$scratch"' EXIT
dpkg --install "$package"

complaints=$(systemd-analyze verify /usr/lib/systemd/system/glassbridge* 2>&1 || echo failed)
if [[ -n $complaints ]]; then
	echo "$complaints" >&2
	exit 1
fi

# start DIR serves a data directory with the installed settings, on a free port.
start() {
	coproc server {
		set -a
		source /etc/glassbridge/env
		exec glassbridge --data "$1" --ssh 127.0.0.1:0 --telnet off --web off
	}
	pid=$!
	read -r -t 60 _ <&"${server[0]}"
	read -r -t 60 _ _ port _ <&"${server[0]}"
}

stop() {
	kill "$pid"
	wait "$pid"
}

# The alias makes ssh refuse a restored server whose host key has changed.
connect() {
	ssh -F /dev/null -T -p "$port" -i key -o IdentitiesOnly=yes -o LogLevel=error \
		-o HostKeyAlias=game -o UserKnownHostsFile=known_hosts -o StrictHostKeyChecking=accept-new 127.0.0.1 "$@"
}

ssh-keygen -q -t ed25519 -N '' -f key
start data
printf '3\nU\nQ\nU\nQ\nU\nQ\n' | connect | grep '총 시도한 횟수: 1'

mkdir backups
touch backups/glassbridge-2000-01-{01..20}.tar.gz
GLASSBRIDGE_DATA=data BACKUP_DIR=backups glassbridge-backup
stop
backups=(backups/*)
[[ ${#backups[@]} == 14 && ${backups[0]} == *2000-01-08* ]]

glassbridge restore --data restored "${backups[-1]}"
start restored
connect me --json | grep '"games":1'
stop
