# Installs Rocky Linux 9 by kickstart, on the disk in the set's metadata (by default sda), which it
# wipes. AlmaLinux and RHEL take the same.
#
# Copy the contents of the DVD image into BOOT_FILES, under rocky/. The set's metadata needs
# ssh_key, which logs in as root.
kind: BootProfile
name: rocky
kernel: "{{ files_url }}/rocky/images/pxeboot/vmlinuz"
initrd: ["{{ files_url }}/rocky/images/pxeboot/initrd.img"]
args: ip=dhcp inst.repo={{ files_url }}/rocky inst.ks={{ seed_url }}ks.cfg
files:
  ks.cfg: |
    text
    lang en_US.UTF-8
    keyboard us
    timezone Etc/UTC --utc
    network --bootproto=dhcp --device=link --activate --hostname={{ machine }}
    rootpw --lock
    sshkey --username=root {{ metadata.ssh_key | trim | quote }}
    ignoredisk --only-use={{ metadata.disk | default("sda") | quote }}
    zerombr
    clearpart --all --initlabel
    autopart --nohome
    reboot

    %packages
    @^minimal-environment
    %end

    %post --erroronfail
    cat >/etc/systemd/system/report-boot.service <<'UNIT'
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
    UNIT
    systemctl enable report-boot.service
    %end
