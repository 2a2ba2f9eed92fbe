"""Calls to users' own systems: signed HTTP requests, Kubernetes, and probes of hosts."""
