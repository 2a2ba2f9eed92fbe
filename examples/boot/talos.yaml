# Boots Talos, which installs itself on the disk that its configuration names.
#
# Put a release's vmlinuz-amd64 and initramfs-amd64.xz in BOOT_FILES, under talos/, and the
# worker.yaml from `talosctl gen config` beside this file. Talos cannot report, so give the set a
# probe, such as the kubelet's port: ready: {port: 10250}.
kind: BootProfile
name: talos
kernel: "{{ files_url }}/talos/vmlinuz-amd64"
initrd: ["{{ files_url }}/talos/initramfs-amd64.xz"]
args: >
  talos.platform=metal slab_nomerge pti=on
  talos.hostname={{ machine }} talos.config={{ seed_url }}config.yaml
reports: false
# The configuration holds the cluster's keys, and can be fetched for this long.
timeout_seconds: 1200
files_file: {config.yaml: worker.yaml}
