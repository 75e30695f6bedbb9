#!/usr/bin/env bash
# run.sh PROGRAM: tests the package as users get it, from a wheel in a fresh environment.
set -euo pipefail
root=$(readlink -f "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$root/checks/packaging/wheel.sh" "$1" "$work"
cd "$work"
"$root/build/tools/bin/python" -m venv --without-pip bare
"$root/build/tools/bin/python" -m pip --python bare/bin/python install --quiet --no-index ./*.whl

BARE_ENVIRONMENT=$work/bare PYTHONPATH=$(echo "$work"/bare/lib/python3.??/site-packages) \
  "$root/build/tools/bin/python" -B -m pytest -q --tb=short -p no:cacheprovider "$root/tests/python"
