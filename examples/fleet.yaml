# Six servers in three racks. They have no `bmc`, so they are only placed on, never switched:
#
#   rackspread plan --offline -f examples/fleet.yaml -f examples/database.yaml
#
# For servers that boot, `rackspread simulate --inventory FILE` writes a fleet with BMCs.
- {kind: Node, name: a-01, labels: {zone: a, rack: 01, feed: a1}, resources: &big {cpu: 64, memory_mb: 262144}}
- {kind: Node, name: a-02, labels: {zone: a, rack: 01, feed: a2}, resources: *big}
- {kind: Node, name: a-03, labels: {zone: a, rack: 02, feed: a1}, resources: *big}
- {kind: Node, name: a-04, labels: {zone: a, rack: 02, feed: a2}, resources: *big}
# A list means redundant supplies: these two are lost only when both feeds fail.
- {kind: Node, name: b-01, labels: {zone: b, rack: 03, feed: [b1, b2]}, resources: *big}
- {kind: Node, name: b-02, labels: {zone: b, rack: 03, feed: [b1, b2]}, resources: *big}
