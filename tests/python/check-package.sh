#!/bin/sh
# Installs the Python package into a fresh virtual environment, and tests it from an empty folder.
# Usage: check-package.sh FOLDER_OR_URL ADALINE_PROGRAM
set -eu
here=$(realpath "$(dirname "$0")")
ADALINE_PROGRAM=$(realpath "$2")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export ADALINE_PROGRAM OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 PIP_DISABLE_PIP_VERSION_CHECK=1
unset PYTHONPATH

python3 -m venv "$scratch/venv"
if PKG_CONFIG_LIBDIR=$scratch PKG_CONFIG_PATH='' "$scratch/venv/bin/pip" install "$1" >"$scratch/log" 2>&1 ||
    ! grep -q 'apt-get install libglib2.0-dev' "$scratch/log"; then
    cat "$scratch/log"
    echo "pip did not name the system packages that were hidden from it" >&2
    exit 1
fi
"$scratch/venv/bin/pip" install -q --no-compile -r "$here/../../scripts/requirements/python.txt" "$1"
cd "$scratch"
# Without SCIPY_ARRAY_API, scikit-learn skips one of its checks.
SCIPY_ARRAY_API=1 venv/bin/python -m pytest -q -p no:cacheprovider "$here"
