#!/bin/sh
# As root, build DIR: a minimal Debian with the real cloud-init, for tests/boot/run-cloud-init.sh.
# It takes this machine's release and APT sources.
set -eu
out=${1:?usage: build-cloud-init.sh DIR}
root=$out.partial
rm -rf "$root"
mkdir -p "$root"
sources=/etc/apt/sources.list.d/debian.sources
[ -e "$sources" ] || sources=/etc/apt/sources.list

mmdebstrap --quiet --variant=essential --include=cloud-init,iproute2,mount \
    --dpkgopt=force-unsafe-io "$(. /etc/os-release && echo "$VERSION_CODENAME")" "$root" "$sources"

# One datasource, so no metadata address is probed; and no module that looks for a mirror.
cat >"$root/etc/cloud/cloud.cfg.d/99-test.cfg" <<'EOF'
datasource_list: [NoCloud]
network: {config: disabled}
cloud_init_modules: [bootcmd, write-files, set_hostname]
cloud_config_modules: [runcmd]
cloud_final_modules: [scripts-vendor, scripts-user, phone-home]
EOF
sed -i '/^output:/d' "$root/etc/cloud/cloud.cfg.d/05_logging.cfg"
: >"$root/etc/resolv.conf"
echo localhost >"$root/etc/hostname"
echo "127.0.0.1 localhost" >"$root/etc/hosts"
rm -rf "$root"/etc/apt/sources.list "$root"/etc/apt/sources.list.d/* "$root"/dev/*

chown -R "${SUDO_UID:-0}:${SUDO_GID:-0}" "$root"
mv "$root" "$out"
