"""Talking to a BMC."""
