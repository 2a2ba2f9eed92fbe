# Example Prometheus alerts. Every API process reports the whole deployment, hence `max`.
# `promtool test rules alerts.test.yaml` tests them.
groups:
  - name: rackspread
    rules:
      - alert: RackspreadDown
        expr: absent(rackspread_workers)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No API process answers, or the database is down
      - alert: RackspreadNoWorker
        expr: max by (queue) (rackspread_workers) == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: No worker takes the {{ $labels.queue }} queue
      - alert: RackspreadQueueStalled
        expr: max by (queue) (rackspread_queue_age_seconds) > 60
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Work on the {{ $labels.queue }} queue has waited over a minute
      - alert: RackspreadEventsUnpublished
        expr: max(rackspread_unpublished_events) > 0 and min(min_over_time(rackspread_unpublished_events[5m])) > 0
        labels: {severity: warning}
        annotations:
          summary: Events are not reaching the broker
      - alert: RackspreadWebhookFailing
        expr: max by (webhook) (rackspread_webhook_failing) == 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Webhook {{ $labels.webhook }} accepts no events; see `rackspread get webhooks`
      - alert: RackspreadWebhookLostEvents
        expr: max by (webhook) (increase(rackspread_webhook_dropped_events_total[1h])) > 0
        labels: {severity: warning}
        annotations:
          summary: Events expired before webhook {{ $labels.webhook }} accepted them
      - alert: RackspreadWorkersDying
        expr: max(increase(rackspread_lease_takeovers_total[15m])) > 5
        labels: {severity: warning}
        annotations:
          summary: Workers keep losing their leases
      - alert: RackspreadOperationsFailing
        expr: max by (type, code) (increase(rackspread_operation_failures_total[15m])) > 10
        labels: {severity: warning}
        annotations:
          summary: Many {{ $labels.type }} operations fail with {{ $labels.code }}
      - alert: RackspreadAutomationPaused
        expr: max(rackspread_automation_paused) == 1
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: Automation has been paused for over an hour; see `rackspread resume --dry-run`
      - alert: RackspreadNodeFault
        expr: max by (node, code) (rackspread_node_faults) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Node {{ $labels.node }} has the fault {{ $labels.code }}
      - alert: RackspreadHardwareUnhealthy
        expr: max by (node, state) (rackspread_node_health) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The hardware of {{ $labels.node }} is {{ $labels.state }}; see `rackspread hardware-log`
      - alert: RackspreadNodeOverWatts
        expr: max by (node) (rackspread_node_excess_watts) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Node {{ $labels.node }} draws {{ $value }} W more than its manifest declares
      - alert: RackspreadPowerNearLimit
        expr: max by (key, domain) (rackspread_measured_watts) > 0.9 * min by (key, domain) (rackspread_power_limit_watts)
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The {{ $labels.key }} {{ $labels.domain }} draws {{ $value }} W, over 90% of its limit
      - alert: RackspreadMachineSetDegraded
        expr: max by (machine_set) (rackspread_machines_wanted - rackspread_machines_available) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Set {{ $labels.machine_set }} is {{ $value }} short of the available machines that it wants
      - alert: RackspreadMachinesPending
        expr: max by (cluster) (rackspread_pending_machines) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Machines of cluster {{ $labels.cluster }} have no node; see `rackspread explain`
      - alert: RackspreadRuleBroken
        expr: max by (cluster) (rackspread_violations) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Machines of cluster {{ $labels.cluster }} break a rule; see `rackspread rebalance`
      - alert: RackspreadRemediationHalted
        expr: max by (cluster) (rackspread_remediation_halted) > 0
        labels: {severity: critical}
        annotations:
          summary: Too much of cluster {{ $labels.cluster }} looks failed for remediation to go on
      # These two need HEADROOM_KEYS.
      - alert: RackspreadNoHeadroom
        expr: max by (cluster, key, domain) (rackspread_headroom_stranded_machines) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Losing {{ $labels.key }} {{ $labels.domain }} would strand {{ $value }} machines; see `rackspread headroom`
      - alert: RackspreadHeadroomUnknown
        expr: max by (cluster, key) (rackspread_headroom_domains{fits="unknown"}) > 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: The headroom of {{ $value }} domains of {{ $labels.key }} could not be worked out
