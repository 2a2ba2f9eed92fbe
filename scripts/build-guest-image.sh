#!/bin/sh
# Build DIR/vmlinuz and DIR/initrd.gz for simulated guests, from Debian's cloud kernel and busybox.
#
# It stands in for an installer. It takes an address by DHCP, runs the script at the URL in the
# kernel argument `run=`, and waits for the power button.
set -eu
mkdir -p "${1:?usage: build-guest-image.sh DIR}"
out=$(cd "$1" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

kernel=$(apt-cache depends linux-image-cloud-amd64 | awk '/Depends: linux-image/ {print $2; exit}')
version=${kernel#linux-image-}
apt-get -qq -o APT::Sandbox::User="$(id -un)" download "${kernel:?APT has no cloud kernel}" busybox-static
for deb in ./*.deb; do dpkg-deb -x "$deb" all; done
[ -e all/lib ] || ln -s usr/lib all/lib

mkdir -p root/bin root/dev root/proc root/sys root/modules root/etc/acpi/PWRF root/var/run
cp "$(find all -type f -name busybox -path '*bin/*' | head -1)" root/bin/
PATH=$PATH:/sbin
depmod -b all "$version"
modprobe -d all -S "$version" --show-depends -a virtio_pci virtio_net button evdev |
    awk '$1 == "insmod" && !seen[$2]++ {print $2}' |
    while read -r module; do
        cp "$module" root/modules/
        basename "$module" >>root/modules/order
    done

cat >root/bin/lease <<'EOF'
#!/bin/sh
[ "$1" != bound ] || ifconfig "$interface" "$ip" netmask "$subnet"
EOF
cat >root/etc/acpi/PWRF/00000080 <<'EOF'
#!/bin/sh
poweroff -f
EOF
cat >root/init <<'EOF'
#!/bin/busybox sh
# The kernel hands unknown name=value arguments to init as variables.
/bin/busybox --install -s /bin
mount -t proc proc /proc
mount -t sysfs sys /sys
mount -t devtmpfs dev /dev
for module in $(cat /modules/order); do insmod "/modules/$module"; done
acpid -l /dev/null
ifconfig eth0 up
udhcpc -q -n -t 30 -T 1 -i eth0 -s /bin/lease >/dev/null 2>&1
wget -q -O /run.sh "$run" && sh /run.sh
while true; do sleep 3600; done
EOF
chmod +x root/init root/bin/lease root/etc/acpi/PWRF/00000080
(cd root && find . | cpio --quiet -o -H newc -R 0:0 | gzip) >"$out/initrd.gz"
# Last, so that it shows that the build is whole.
cp "all/boot/vmlinuz-$version" "$out/vmlinuz"
