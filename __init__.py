"""Rackspread: a control plane that spreads machines over physical servers."""

__version__ = "0.2.0"
