#!/bin/sh
# Installs from a clone of HEAD, by `make install`, the .deb and pip, and uses each away from the clone.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

git clone -q "file://$(git rev-parse --show-toplevel)" "$scratch/clone"
make -C "$scratch/clone" BUILD=build install deb PREFIX="$scratch/installed"
dpkg-deb --extract "$scratch"/clone/build/adaline_*.deb "$scratch/unpacked"
"$(dirname "$0")/../python/check-package.sh" "git+file://$scratch/clone" "$scratch/installed/bin/adaline"
rm -rf "$scratch/clone"

"$(dirname "$0")/use-installation.sh" "$scratch/installed"
"$(dirname "$0")/use-installation.sh" "$scratch/unpacked/usr"
echo "Both installations work without their sources"
