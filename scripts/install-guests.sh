#!/bin/sh
# See that QEMU and an image to boot are there, and with the argument `cloud-init` that too.
# What is built stays in .venv/guests. It needs Debian on x86-64, and root or sudo. Elsewhere the
# tests that boot guests are skipped, so this fails only in CI, which must run them.
set -eu
built=.venv/guests

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo -n "$@"; fi
}

with_apt() {
    grep -qs '^ID=debian' /etc/os-release && [ "$(uname -m)" = x86_64 ] || return 1
    # shellcheck disable=SC2016
    [ "$(dpkg-query -Wf '${db:Status-Status}\n' "$@" 2>/dev/null | grep -cx installed)" != $# ] ||
        return 0
    echo "Booting guests needs $*. Trying to install them with apt ..."
    as_root sh scripts/apt-install.sh "$@" >/dev/null
}

guests() {
    with_apt qemu-system-x86 ipxe-qemu ovmf socat cpio kmod || return 1
    [ ! -e $built/image/vmlinuz ] || return 0
    echo "Building the guests' image ..."
    sh scripts/build-guest-image.sh $built/image
}

cloud_init() {
    [ ! -d $built/cloud-init ] || return 0
    with_apt mmdebstrap || return 1
    echo "Building a small Debian with cloud-init, which takes a minute or two ..."
    as_root sh scripts/build-cloud-init.sh $built/cloud-init
}

if guests && { [ "${1:-}" != cloud-init ] || cloud_init; }; then
    exit 0
fi

echo "The guests could not be set up. That needs Debian on x86-64, and root or sudo." >&2
[ "${CI:-}" != true ] || exit 1
echo "The tests that boot guests will be skipped." >&2
