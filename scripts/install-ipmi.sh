#!/bin/sh
# See that OpenIPMI's simulator and ipmitool are there, and start no service of theirs. Where they
# cannot be installed their tests are skipped, so this fails only in CI, which must run them.
set -eu

has() {
    command -v "$1" >/dev/null 2>&1
}

has_both() {
    has ipmi_sim && has ipmitool
}

with_apt() {
    has apt-get || return 1
    echo "The IPMI tests need ipmi_sim and ipmitool. Trying to install them with apt ..."
    if [ "$(id -u)" = 0 ]; then
        sh scripts/apt-install.sh openipmi ipmitool
    else
        sudo -n true 2>/dev/null && sudo -n sh scripts/apt-install.sh openipmi ipmitool
    fi
}

if has_both || { with_apt && has_both; }; then
    exit 0
fi

echo "ipmi_sim or ipmitool was not found. Install OpenIPMI and ipmitool." >&2
[ "${CI:-}" != true ] || exit 1
echo "The tests that use them will be skipped." >&2
