"""Sizing node groups, by asking what the planner would do with other nodes."""
