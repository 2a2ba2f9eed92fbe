"""The scheduled audits."""
