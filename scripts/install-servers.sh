#!/bin/sh
# See that PostgreSQL and RabbitMQ are installed. The tests start private servers from their
# programs, so no system service is started or enabled.
set -eu

missing() {
    .venv/bin/python -P tests/support/programs.py
}

has() {
    command -v "$1" >/dev/null 2>&1
}

# The packages for what is missing, given the names of PostgreSQL's and of RabbitMQ's.
packages() {
    missing | sed -e "s/PostgreSQL/$1/" -e "s/RabbitMQ/$2/" | xargs
}

with_apt() {
    has apt-get || return 1
    if [ "$(id -u)" = 0 ]; then
        sh scripts/apt-install.sh $(packages postgresql rabbitmq-server)
    else
        has sudo && sudo -n true 2>/dev/null &&
            sudo -n sh scripts/apt-install.sh $(packages postgresql rabbitmq-server)
    fi
}

with_homebrew() {
    has brew && brew install $(packages postgresql@17 rabbitmq)
}

with_micromamba() {
    has micromamba || return 1
    [ -d .venv/servers/conda-meta ] && verb=install || verb=create
    micromamba "$verb" --yes --quiet --prefix "$PWD/.venv/servers" \
        --override-channels --channel conda-forge $(packages postgresql rabbitmq-server)
}

absent=$(missing)
[ -n "$absent" ] || exit 0
echo "The tests need PostgreSQL and RabbitMQ. Not found:" $absent

if [ -n "${TEST_SERVERS_PREFIX:-}" ]; then
    echo "TEST_SERVERS_PREFIX is set, so only $TEST_SERVERS_PREFIX/bin was searched." >&2
    exit 1
fi

echo "Trying to install with apt, Homebrew or micromamba ..."
for installer in with_apt with_homebrew with_micromamba; do
    if $installer && [ -z "$(missing)" ]; then
        exit 0
    fi
done

cat >&2 <<END
That did not work. Run one of these, then try again:

  Debian, Ubuntu  sudo apt-get install $(packages postgresql rabbitmq-server)
  Fedora          sudo dnf install $(packages postgresql-server rabbitmq-server)
  macOS           brew install $(packages postgresql@17 rabbitmq)
  Without root    micromamba create -p ./.venv/servers -c conda-forge postgresql rabbitmq-server
END
exit 1
