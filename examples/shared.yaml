# Six slices of 16 CPUs, even across zones. Several can share one server.
#
#   rackspread apply -f examples/shared.yaml
kind: Flavor
name: slice
exclusive: false
resources: {cpu: 16, memory_mb: 32768}
---
kind: MachineSet
name: workers
replicas: 6
flavor: slice
spread: [{topology_key: zone}]
