#!/usr/bin/env bash
# Builds and tries the program with another compiler, and with every library under other prefixes.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$PWD/build/toolchain

[[ -d $work/conda ]] ||
  micromamba create --yes --quiet --prefix "$work/conda" --override-channels --channel conda-forge \
    gxx_linux-64=14 cmake ninja pkg-config gmp mpfr mpfi libboost-headers fmt=12 nlohmann_json \
    cli11 libutf8proc zlib

# conda-forge has neither of these. Its compiler does not look in /usr, so they get a prefix too.
mkdir -p "$work"/extra/{include,lib}
cp /usr/include/{csv.h,pcg_*.hpp} "$work/extra/include"
cp --no-dereference /usr/lib/*/libcsv.so* "$work/extra/lib"

# The environment is not activated, since its flags would hide a path that CMake fails to pass on.
"$work/conda/bin/cmake" -S . -B "$work/build" -G Ninja --log-level=WARNING -Wno-dev \
  -DCMAKE_MAKE_PROGRAM="$work/conda/bin/ninja" -DPKG_CONFIG_EXECUTABLE="$work/conda/bin/pkg-config" \
  -DCMAKE_CXX_COMPILER="$(echo "$work"/conda/bin/*-conda-linux-gnu-g++)" \
  -DCMAKE_PREFIX_PATH="$work/conda;$work/extra" -DCMAKE_CXX_FLAGS=-O2 \
  -DBANDITCHECK_BUILD_TESTS=OFF -DBANDITCHECK_WERROR=ON
"$work/conda/bin/cmake" --build "$work/build" --parallel "$(nproc)"

program=$work/build/banditcheck
"$program" verify 4.7a
"$program" conform --policy ucb -- python3 docs/examples/adapter.py ucb
"$program" import docs/examples/garden.txt
