#!/bin/sh
# As root, install the named servers' packages without starting or enabling their services.
set -eu

has_unit() {
    [ -e "/lib/systemd/system/$1" ] || [ -e "/etc/init.d/${1%.service}" ]
}

# Services that the machine already has are its owner's, and stay as they are.
new_units=
for unit in postgresql.service rabbitmq-server.service epmd.service epmd.socket \
    prometheus.service openipmi.service ipmievd.service; do
    has_unit "$unit" || new_units="$new_units $unit"
done

# A package asks this program before starting its service, and 101 means no.
policy=/usr/sbin/policy-rc.d
own_policy=
if [ ! -e $policy ]; then
    own_policy=$policy
    printf '#!/bin/sh\nexit 101\n' >$policy
    chmod 755 $policy
fi

finish() {
    [ -z "$own_policy" ] || rm -f "$own_policy"
    for unit in $new_units; do
        has_unit "$unit" || continue
        if [ -d /run/systemd/system ]; then
            systemctl --quiet disable --now "$unit"
        else
            rm -f /etc/systemd/system/*.wants/"$unit"
            [ ! -e "/etc/init.d/${unit%.*}" ] || update-rc.d "${unit%.*}" disable
        fi
    done
}
trap finish EXIT
trap 'exit 130' HUP INT TERM

export DEBIAN_FRONTEND=noninteractive
apt-get update -qq || echo "Going on with the package lists that are here." >&2
apt-get install -qq --yes --no-install-recommends "$@"
