# Installs Ubuntu Server 24.04 on the largest disk, which it wipes.
#
# Put the live server ISO in BOOT_FILES as ubuntu/server.iso, with its casper/vmlinuz and
# casper/initrd beside it. The host holds the ISO in memory. The set's metadata needs ssh_key.
kind: BootProfile
name: ubuntu
kernel: "{{ files_url }}/ubuntu/vmlinuz"
initrd: ["{{ files_url }}/ubuntu/initrd"]
args: >
  ip=dhcp url={{ files_url }}/ubuntu/server.iso cloud-config-url=/dev/null
  autoinstall ds=nocloud-net;s={{ seed_url }}
files:
  # The built-in one would have the installer report. The installed system does, below.
  vendor-data: |
    #cloud-config
    {}
  user-data: |
    #cloud-config
    autoinstall:
      version: 1
      ssh: {install-server: true, allow-pw: false}
      storage:
        layout: {name: direct}
      user-data:
        hostname: {{ machine | tojson }}
        users:
          - name: ops
            shell: /bin/bash
            sudo: "ALL=(ALL) NOPASSWD:ALL"
            ssh_authorized_keys: [{{ metadata.ssh_key | tojson }}]
        phone_home: {url: {{ ready_url | tojson }}, post: [instance_id], tries: 30}
