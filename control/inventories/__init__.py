"""The fleet in the formats of Ansible, Prometheus, Slurm and Ceph."""
