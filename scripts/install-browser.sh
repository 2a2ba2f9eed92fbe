#!/bin/sh
# See that Chromium is there for the dashboard's tests. Where it cannot be installed they are
# skipped, so this fails only in CI, which must run them.
set -eu

found() {
    .venv/bin/python -P tests/support/browser.py
}

with_apt() {
    command -v apt-get >/dev/null 2>&1 || return 1
    # Ubuntu has no such package, only a stub that installs a snap.
    ! grep -qs '^ID=ubuntu' /etc/os-release || return 1
    echo "The dashboard's tests need Chromium. Trying to install it with apt ..."
    if [ "$(id -u)" = 0 ]; then
        sh scripts/apt-install.sh chromium
    else
        sudo -n true 2>/dev/null && sudo -n sh scripts/apt-install.sh chromium
    fi
}

if found || { [ -z "${TEST_BROWSER:-}" ] && with_apt && found; }; then
    exit 0
fi

echo "No Chromium or Chrome was found. Install one, or name it in TEST_BROWSER." >&2
[ "${CI:-}" != true ] || exit 1
echo "The dashboard's browser tests will be skipped." >&2
