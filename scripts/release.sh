#!/usr/bin/env bash
# Usage: scripts/release.sh VERSION
# Builds static archives for each system into dist/VERSION, with their checksums.
set -euo pipefail
cd "$(dirname "$0")/.."

version=${1:-}
if [[ ! $version =~ ^[0-9A-Za-z][0-9A-Za-z.+-]*$ ]]; then
	echo "usage: scripts/release.sh VERSION, such as v1.0.0" >&2
	exit 2
fi
command -v zip >/dev/null || {
	echo "the Windows archives need zip, which is not installed" >&2
	exit 1
}

out=$PWD/dist/$version
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
rm -rf "$out"
mkdir -p "$out"

for os in linux darwin windows; do
	for arch in amd64 arm64; do
		name=glassbridge_${version}_${os}_$arch
		mkdir "$stage/$name"
		CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -ldflags "-s -w -X main.version=$version" -o "$stage/$name/" ./cmd/glassbridge
		cp -R LICENSE README.md README.ko.md docs deploy "$stage/$name"
		if [[ $os == windows ]]; then
			(cd "$stage" && zip -qr "$out/$name.zip" "$name")
		else
			tar -C "$stage" -czf "$out/$name.tar.gz" "$name"
		fi
	done
done

cd "$out"
if command -v sha256sum >/dev/null; then sum=(sha256sum); else sum=(shasum -a 256); fi
"${sum[@]}" glassbridge_* | tee SHA256SUMS
