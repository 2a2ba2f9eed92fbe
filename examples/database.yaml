# Three whole servers, never two in a rack, booted from the network.
#
#   rackspread apply -f examples/database.yaml
kind: Flavor
name: db
resources: {cpu: 32, memory_mb: 131072}  # the least that a server must have
---
kind: AffinityGroup
name: db-apart
policy: anti-affinity
topology_key: rack
---
kind: MachineSet
name: db
replicas: 3
flavor: db
affinity_groups: [db-apart]
spread: [{topology_key: feed}]    # and even across power feeds
boot: {device: pxe}               # once: a later reboot starts from disk
disruption: {max_unavailable: 1}  # a rolling reboot takes one at a time
# A machine counts as up only while its node's `host` answers this request.
ready: {port: 8490, path: /healthz, period_seconds: 1}
