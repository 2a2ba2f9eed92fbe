"""The built-in hook that drains a Kubernetes Node before its server stops."""
