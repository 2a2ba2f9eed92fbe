#!/bin/sh
# Create .venv, unless it is there, with $PYTHON or else the first suitable Python on PATH.
set -eu

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

is_new_enough() {
    "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

if [ -e .venv/bin/pip ]; then
    is_new_enough .venv/bin/python ||
        fail "The Python of .venv is gone, or older than 3.11. Remove .venv and try again."
    exit 0
fi

python=
for candidate in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11 python}; do
    if is_new_enough "$candidate"; then
        python=$candidate
        break
    fi
done
if [ -z "$python" ]; then
    found=$("${PYTHON:-python3}" --version 2>&1) || found="not installed"
    fail "Rackspread needs Python 3.11 or later, and ${PYTHON:-python3} is $found." \
        "Install a newer one, or name it: make demo PYTHON=/path/to/python3.11"
fi

if ! "$python" -c 'import ensurepip, venv' 2>/dev/null; then
    version=$("$python" -c 'import sys; print("%d.%d" % sys.version_info[:2])')
    fail "$python cannot create a virtual environment: it lacks venv or ensurepip." \
        "On Debian and Ubuntu: sudo apt-get install python$version-venv"
fi

echo "Creating .venv with $("$python" --version) ..."
"$python" -m venv .venv
