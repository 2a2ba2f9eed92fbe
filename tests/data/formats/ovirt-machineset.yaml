apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  labels:
    machine.openshift.io/cluster-api-cluster: shop
    machine.openshift.io/cluster-api-machineset: shop-worker
  namespace: openshift-machine-api
spec:
  replicas: 3
  template:
    spec:
      providerSpec:
        value:
          apiVersion: ovirtproviderconfig.machine.openshift.io/v1beta1
          kind: OvirtMachineProviderSpec
          affinity_groups_names:
          - workers-apart
          cluster_id: 6f1c2a0e-8d54-4b7a-9c31-2e5d7a90b4f8
          cpu:
            cores: 4
            sockets: 2
            threads: 2
          credentialsSecret:
            name: ovirt-credentials
          memory_mb: 16384
          os_disk:
            size_gb: 120
          template_name: shop-rhcos
          userDataSecret:
            name: worker-user-data
