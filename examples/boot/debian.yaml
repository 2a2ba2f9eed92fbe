# Installs Debian 12 on the disk in the set's metadata (by default /dev/sda), which it wipes.
#
# Put the netboot installer's linux and initrd.gz in BOOT_FILES, under debian/. The host needs a
# mirror. The set's metadata needs ssh_key, which logs in as root.
kind: BootProfile
name: debian
kernel: "{{ files_url }}/debian/linux"
initrd: ["{{ files_url }}/debian/initrd.gz"]
args: >
  auto=true priority=critical interface=auto hostname={{ machine }}
  url={{ seed_url }}preseed.cfg
files:
  preseed.cfg: |
    {% set disk = metadata.disk | default("/dev/sda") -%}
    d-i debian-installer/locale string en_US.UTF-8
    d-i keyboard-configuration/xkb-keymap select us
    d-i time/zone string Etc/UTC
    d-i mirror/country string manual
    d-i mirror/http/hostname string {{ metadata.mirror | default("deb.debian.org") }}
    d-i mirror/http/directory string /debian
    d-i mirror/http/proxy string
    d-i passwd/make-user boolean false
    d-i passwd/root-password-crypted password *
    d-i partman-auto/disk string {{ disk }}
    d-i partman-auto/method string regular
    d-i partman-auto/choose_recipe select atomic
    d-i partman-lvm/device_remove_lvm boolean true
    d-i partman-md/device_remove_md boolean true
    d-i partman-efi/non_efi_system boolean true
    d-i partman-partitioning/confirm_write_new_label boolean true
    d-i partman/choose_partition select finish
    d-i partman/confirm boolean true
    d-i partman/confirm_nooverwrite boolean true
    tasksel tasksel/first multiselect standard, ssh-server
    d-i pkgsel/include string curl
    d-i grub-installer/bootdev string {{ disk }}
    d-i finish-install/reboot_in_progress note
    d-i preseed/late_command string mkdir -p -m 700 /target/root/.ssh \
      && wget -O /target/root/.ssh/authorized_keys {{ seed_url }}authorized_keys \
      && wget -O /target/etc/systemd/system/report-boot.service {{ seed_url }}report-boot.service \
      && in-target systemctl enable report-boot.service
  authorized_keys: |
    {{ metadata.ssh_key | trim }}
  report-boot.service: |
    [Unit]
    Description=Report the first boot to Rackspread
    Wants=network-online.target
    After=network-online.target

    [Service]
    Type=oneshot
    ExecStart=/usr/bin/curl -fsS --retry 30 --retry-delay 5 --retry-all-errors -X POST {{ ready_url }}
    ExecStopPost=/usr/bin/systemctl disable report-boot.service

    [Install]
    WantedBy=multi-user.target
