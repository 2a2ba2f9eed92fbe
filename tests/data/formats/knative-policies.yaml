apiVersion: v1
kind: ConfigMap
metadata:
  name: config-scheduler
data:
  predicates: |
    [{"Name": "PodFitsResources"},
     {"Name": "NoMaxResourceCount", "Args": "{\"NumPartitions\": 12}"},
     {"Name": "EvenPodSpread", "Args": "{\"MaxSkew\": 3}"}]
  priorities: |
    [{"Name": "AvailabilityZonePriority", "Weight": 8, "Args": "{\"MaxSkew\": 2}"},
     {"Name": "AvailabilityNodePriority", "Args": "{\"MaxSkew\": 2}"},
     {"Name": "LowestOrdinalPriority", "Weight": 1}]
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: config-descheduler
data:
  priorities: |
    [{"Name": "RemoveWithEvenPodSpreadPriority", "Weight": 9, "Args": "{\"MaxSkew\": 2}"},
     {"Name": "HighestOrdinalPriority", "Weight": 2}]
