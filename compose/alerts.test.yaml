# Tests of the example alerts: `promtool test rules alerts.test.yaml`.
# Two API processes, a and b, report the same figures, and each alert must fire only once.
rule_files: [alerts.yaml]
evaluation_interval: 1m

tests:
  - name: A set that stays short is named, and one that is whole or soon recovers is not
    interval: 1m
    input_series:
      - {series: 'rackspread_machines_wanted{machine_set="db",instance="a"}', values: 3x40}
      - {series: 'rackspread_machines_wanted{machine_set="db",instance="b"}', values: 3x40}
      - {series: 'rackspread_machines_available{machine_set="db",instance="a"}', values: 2x30 3x9}
      - {series: 'rackspread_machines_available{machine_set="db",instance="b"}', values: 2x30 3x9}
      - {series: 'rackspread_machines_wanted{machine_set="web",instance="a"}', values: 5x40}
      - {series: 'rackspread_machines_available{machine_set="web",instance="a"}', values: 5x9 4x9 5x20}
      - {series: 'rackspread_machines_wanted{machine_set="empty",instance="a"}', values: 0x40}
      - {series: 'rackspread_machines_available{machine_set="empty",instance="a"}', values: 0x40}
    alert_rule_test:
      - {alertname: RackspreadMachineSetDegraded, eval_time: 14m, exp_alerts: []}
      - alertname: RackspreadMachineSetDegraded
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, machine_set: db}
            exp_annotations: {summary: Set db is 1 short of the available machines that it wants}
      - {alertname: RackspreadMachineSetDegraded, eval_time: 32m, exp_alerts: []}

  - name: A node is named for each lasting fault, and not for a passing one
    interval: 1m
    input_series:
      - {series: 'rackspread_node_faults{node="r1-n1",code="fenced",instance="a"}', values: 1x30 stale}
      - {series: 'rackspread_node_faults{node="r1-n1",code="fenced",instance="b"}', values: 1x30 stale}
      - {series: 'rackspread_node_faults{node="r1-n1",code="power_drift",instance="a"}', values: 1x30 stale}
      - {series: 'rackspread_node_faults{node="r2-n1",code="bmc_unreachable",instance="a"}', values: 1x5 stale}
    alert_rule_test:
      - {alertname: RackspreadNodeFault, eval_time: 14m, exp_alerts: []}
      - alertname: RackspreadNodeFault
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, node: r1-n1, code: fenced}
            exp_annotations: {summary: Node r1-n1 has the fault fenced}
          - exp_labels: {severity: warning, node: r1-n1, code: power_drift}
            exp_annotations: {summary: Node r1-n1 has the fault power_drift}
      - {alertname: RackspreadNodeFault, eval_time: 32m, exp_alerts: []}

  - name: A pause is reported after an hour, until automation is resumed
    interval: 1m
    input_series:
      - {series: 'rackspread_automation_paused{instance="a"}', values: 0x69 1x69 0x9}
      - {series: 'rackspread_automation_paused{instance="b"}', values: 0x69 1x69 0x9}
    alert_rule_test:
      - {alertname: RackspreadAutomationPaused, eval_time: 69m, exp_alerts: []}
      - {alertname: RackspreadAutomationPaused, eval_time: 129m, exp_alerts: []}
      - alertname: RackspreadAutomationPaused
        eval_time: 131m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Automation has been paused for over an hour; see `rackspread resume --dry-run`
      - {alertname: RackspreadAutomationPaused, eval_time: 141m, exp_alerts: []}

  - name: A rack that cannot be lost is named while that lasts, and an unknown one is no such rack
    interval: 1m
    input_series:
      - {series: 'rackspread_headroom_stranded_machines{cluster="default",key="rack",domain="r1",instance="a"}', values: 2x45 stale}
      - {series: 'rackspread_headroom_stranded_machines{cluster="default",key="rack",domain="r1",instance="b"}', values: 2x45 stale}
      - {series: 'rackspread_headroom_stranded_machines{cluster="default",key="rack",domain="r2",instance="a"}', values: 1x10 stale}
      - {series: 'rackspread_headroom_domains{cluster="default",key="rack",fits="yes",instance="a"}', values: 5x70}
      - {series: 'rackspread_headroom_domains{cluster="default",key="rack",fits="unknown",instance="a"}', values: 0x70}
      - {series: 'rackspread_headroom_domains{cluster="default",key="feed",fits="unknown",instance="a"}', values: 3x70}
    alert_rule_test:
      - {alertname: RackspreadNoHeadroom, eval_time: 29m, exp_alerts: []}
      - alertname: RackspreadNoHeadroom
        eval_time: 31m
        exp_alerts:
          - exp_labels: {severity: warning, cluster: default, key: rack, domain: r1}
            exp_annotations: {summary: Losing rack r1 would strand 2 machines; see `rackspread headroom`}
      - {alertname: RackspreadNoHeadroom, eval_time: 47m, exp_alerts: []}
      - alertname: RackspreadHeadroomUnknown
        eval_time: 61m
        exp_alerts:
          - exp_labels: {severity: warning, cluster: default, key: feed}
            exp_annotations: {summary: The headroom of 3 domains of feed could not be worked out}

  - name: A webhook that stays down or loses events is named, and one that soon recovers is not
    interval: 1m
    input_series:
      - {series: 'rackspread_webhook_failing{webhook="pager",instance="a"}', values: 1x30 0x9}
      - {series: 'rackspread_webhook_failing{webhook="pager",instance="b"}', values: 1x30 0x9}
      - {series: 'rackspread_webhook_failing{webhook="chat",instance="a"}', values: 1x5 0x34}
      - {series: 'rackspread_webhook_dropped_events_total{webhook="pager",instance="a"}', values: 0x20 7x70}
    alert_rule_test:
      - {alertname: RackspreadWebhookFailing, eval_time: 14m, exp_alerts: []}
      - alertname: RackspreadWebhookFailing
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, webhook: pager}
            exp_annotations: {summary: Webhook pager accepts no events; see `rackspread get webhooks`}
      - {alertname: RackspreadWebhookFailing, eval_time: 32m, exp_alerts: []}
      - {alertname: RackspreadWebhookLostEvents, eval_time: 20m, exp_alerts: []}
      - alertname: RackspreadWebhookLostEvents
        eval_time: 22m
        exp_alerts:
          - exp_labels: {severity: warning, webhook: pager}
            exp_annotations: {summary: Events expired before webhook pager accepted them}
      - {alertname: RackspreadWebhookLostEvents, eval_time: 85m, exp_alerts: []}

  - name: Sick hardware and a lasting excess of watts are named, and passing ones are not
    interval: 1m
    input_series:
      - {series: 'rackspread_node_health{node="r1-n1",state="critical",instance="a"}', values: 1x20}
      - {series: 'rackspread_node_health{node="r1-n1",state="critical",instance="b"}', values: 1x20}
      - {series: 'rackspread_node_health{node="r1-n2",state="warning",instance="a"}', values: 1x2 stale}
      - {series: 'rackspread_node_excess_watts{node="r1-n1",instance="a"}', values: 50x20}
      - {series: 'rackspread_node_excess_watts{node="r1-n2",instance="a"}', values: 90x5 stale}
      - {series: 'rackspread_measured_watts{key="feed",domain="a1",instance="a"}', values: 950x20}
      - {series: 'rackspread_measured_watts{key="feed",domain="a2",instance="a"}', values: 850x20}
      - {series: 'rackspread_measured_watts{key="rack",domain="r1",instance="a"}', values: 1800x20}
      - {series: 'rackspread_power_limit_watts{key="feed",domain="a1",limit="feeds",instance="a"}', values: 1000x20}
      - {series: 'rackspread_power_limit_watts{key="feed",domain="a1",limit="peak",instance="a"}', values: 2000x20}
      - {series: 'rackspread_power_limit_watts{key="feed",domain="a2",limit="feeds",instance="a"}', values: 1000x20}
    alert_rule_test:
      - alertname: RackspreadHardwareUnhealthy
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: warning, node: r1-n1, state: critical}
            exp_annotations: {summary: The hardware of r1-n1 is critical; see `rackspread hardware-log`}
      - alertname: RackspreadNodeOverWatts
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, node: r1-n1}
            exp_annotations: {summary: Node r1-n1 draws 50 W more than its manifest declares}
      - alertname: RackspreadPowerNearLimit
        eval_time: 11m
        exp_alerts:
          - exp_labels: {severity: warning, key: feed, domain: a1}
            exp_annotations: {summary: "The feed a1 draws 950 W, over 90% of its limit"}

  - name: A silent API, a queue with no worker and a stalled queue are reported while they last
    interval: 1m
    input_series:
      - {series: 'rackspread_workers{queue="power",instance="a"}', values: 1x4 0x4 1x4 stale}
      - {series: 'rackspread_workers{queue="power",instance="b"}', values: 1x4 0x4 1x4 stale}
      - {series: 'rackspread_queue_age_seconds{queue="power",instance="a"}', values: 0x4 30+60x4 0x4}
    alert_rule_test:
      - {alertname: RackspreadNoWorker, eval_time: 5m, exp_alerts: []}
      - alertname: RackspreadNoWorker
        eval_time: 7m
        exp_alerts:
          - exp_labels: {severity: critical, queue: power}
            exp_annotations: {summary: No worker takes the power queue}
      - {alertname: RackspreadQueueStalled, eval_time: 7m, exp_alerts: []}
      - alertname: RackspreadQueueStalled
        eval_time: 9m
        exp_alerts:
          - exp_labels: {severity: critical, queue: power}
            exp_annotations: {summary: Work on the power queue has waited over a minute}
      - {alertname: RackspreadDown, eval_time: 16m, exp_alerts: []}
      - alertname: RackspreadDown
        eval_time: 18m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "No API process answers, or the database is down"}

  - name: Lasting backlogs of events, and many takeovers or failures, are reported; a few are not
    interval: 1m
    input_series:
      - {series: 'rackspread_unpublished_events{instance="a"}', values: 0 9 0x8 4x10}
      - {series: 'rackspread_lease_takeovers_total{instance="a"}', values: 0 2x9 12x10}
      - {series: 'rackspread_operation_failures_total{type="power",code="power_timeout",instance="a"}', values: 0 3x9 30x10}
    alert_rule_test:
      - {alertname: RackspreadEventsUnpublished, eval_time: 12m, exp_alerts: []}
      - {alertname: RackspreadWorkersDying, eval_time: 10m, exp_alerts: []}
      - {alertname: RackspreadOperationsFailing, eval_time: 10m, exp_alerts: []}
      - alertname: RackspreadEventsUnpublished
        eval_time: 17m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Events are not reaching the broker}
      - alertname: RackspreadWorkersDying
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Workers keep losing their leases}
      - alertname: RackspreadOperationsFailing
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warning, type: power, code: power_timeout}
            exp_annotations: {summary: Many power operations fail with power_timeout}

  - name: A cluster is named for lasting pending machines or broken rules, and at once for a halt
    interval: 1m
    input_series:
      - {series: 'rackspread_pending_machines{cluster="east",instance="a"}', values: 2x20}
      - {series: 'rackspread_pending_machines{cluster="west",instance="a"}', values: 2x5 0x14}
      - {series: 'rackspread_violations{cluster="east",instance="a"}', values: 1x5 0x14}
      - {series: 'rackspread_violations{cluster="west",instance="a"}', values: 1x20}
      - {series: 'rackspread_remediation_halted{cluster="east",instance="a"}', values: 0x4 1x15}
    alert_rule_test:
      - alertname: RackspreadMachinesPending
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, cluster: east}
            exp_annotations: {summary: Machines of cluster east have no node; see `rackspread explain`}
      - alertname: RackspreadRuleBroken
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, cluster: west}
            exp_annotations: {summary: Machines of cluster west break a rule; see `rackspread rebalance`}
      - {alertname: RackspreadRemediationHalted, eval_time: 4m, exp_alerts: []}
      - alertname: RackspreadRemediationHalted
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: critical, cluster: east}
            exp_annotations: {summary: Too much of cluster east looks failed for remediation to go on}
