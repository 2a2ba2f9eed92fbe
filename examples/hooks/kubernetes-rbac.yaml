# The rights that the Kubernetes hook needs, and a token that does not expire.
apiVersion: v1
kind: ServiceAccount
metadata: {name: rackspread, namespace: kube-system}
---
apiVersion: v1
kind: Secret
type: kubernetes.io/service-account-token
metadata:
  name: rackspread
  namespace: kube-system
  annotations: {kubernetes.io/service-account.name: rackspread}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: rackspread}
rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get, list, patch]}
  - {apiGroups: [""], resources: [pods], verbs: [list]}
  - {apiGroups: [""], resources: [pods/eviction], verbs: [create]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: rackspread}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: rackspread}
subjects:
  - {kind: ServiceAccount, name: rackspread, namespace: kube-system}
