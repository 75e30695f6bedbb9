#!/usr/bin/env bash
# Installs python-tools.txt into build/tools, unless that is up to date. Debian 12 lacks some of
# them, so they come from conda-forge where micromamba is installed, and otherwise from PyPI.
set -euo pipefail
cd "$(dirname "$0")/../.."

list=checks/packaging/python-tools.txt
tools=$PWD/build/tools
cmp --silent "$list" "$tools/installed.txt" && exit

echo "Installing the Python tools into build/tools." >&2
rm -rf "$tools"
if command -v micromamba >/dev/null; then
  mapfile -t packages <"$list"
  micromamba create --yes --quiet --prefix "$tools" --override-channels --channel conda-forge \
    python=3.11 pip "${packages[@]}"
else
  python3 -m venv "$tools"
  "$tools/bin/python" -m pip install --quiet --requirement "$list"
fi
cp "$list" "$tools/installed.txt"
