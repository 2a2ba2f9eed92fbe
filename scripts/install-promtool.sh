#!/bin/sh
# See that promtool is there for the test of the example alerts. Where it cannot be installed that
# test is skipped, so this fails only in CI, which must run it.
set -eu

has() {
    command -v "$1" >/dev/null 2>&1
}

apt_install() {
    if [ "$(id -u)" = 0 ]; then
        sh scripts/apt-install.sh "$1"
    else
        sudo -n true 2>/dev/null && sudo -n sh scripts/apt-install.sh "$1"
    fi
}

with_apt() {
    has apt-get || return 1
    echo "The test of the alerts needs promtool. Trying to install it with apt ..."
    # Before Debian 13, it comes only in the server's package.
    apt_install promtool 2>/dev/null || apt_install prometheus
}

if has promtool || { with_apt && has promtool; }; then
    exit 0
fi

echo "promtool was not found. It comes with Prometheus: install that." >&2
[ "${CI:-}" != true ] || exit 1
echo "The test of the alerts will be skipped." >&2
