#!/usr/bin/env bash
# wheel.sh PROGRAM FOLDER: packs a built banditcheck and the Python package into a wheel there,
# with the shared libraries that it needs and their licences.
set -euo pipefail
program=$(readlink -f "$1")
folder=$(readlink -m "$2")
cd "$(dirname "$0")/../.."

checks/packaging/python_tools.sh
PATH=$PWD/build/tools/bin:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

python -m pip wheel --quiet --no-build-isolation --no-deps --no-index --wheel-dir "$work/plain" \
  --config-settings "cmake.define.BANDITCHECK_PREBUILT=$program" .
mkdir "$work/libraries"
for z3 in $(ldd "$program" | grep -oP '=> \K\S*/libz3\.so\S*'); do
  cp "$z3" "$work/libraries"
  python checks/packaging/older_runtime.py "$work/libraries/${z3##*/}"
done
# This fails if anything needs more than RHEL 9 and Amazon Linux 2023 have.
LD_LIBRARY_PATH=$work/libraries auditwheel repair --plat "manylinux_2_34_$(uname -m)" \
  --zip-compression-level 0 --wheel-dir "$work/repaired" "$work"/plain/*.whl 2>"$work/log" ||
  { cat "$work/log" >&2 && exit 1; }
python -m wheel unpack --dest "$work/open" "$work"/repaired/*.whl >/dev/null

# These are compiled into the program. The rest are whichever libraries auditwheel bundled.
packages=(libboost1.74-dev libcli11-dev libpcg-cpp-dev nlohmann-json3-dev)
for library in "$work"/open/*/banditcheck.libs/*; do
  original=$(basename "$library" | sed -E 's/-[0-9a-f]{8}\.so/.so/')
  packages+=("$(dpkg-query --search "*/$original" | cut -d: -f1)")
done
licences=$(echo "$work"/open/*/*.dist-info)/licenses
mkdir -p "$licences"
for package in "${packages[@]}"; do
  cp "/usr/share/doc/$package/copyright" "$licences/$package.txt"
done
dpkg-query --show --showformat '${Package}: Debian source package ${source:Package} ${source:Version}\n' \
  "${packages[@]}" >"$licences/SOURCES.txt"
echo "Z3 is changed only to ask for an older version of one symbol of libstdc++." >>"$licences/SOURCES.txt"
# Debian's files give the longer licences by reference.
grep -ohP '/usr/share/common-licenses/[\w.-]*\w' "$licences"/*.txt | sort -u | xargs cp -t "$licences"

mkdir -p "$folder"
rm -f "$folder"/banditcheck-*.whl
python -m wheel pack --dest-dir "$folder" "$work"/open/*
