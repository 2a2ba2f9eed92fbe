"""A node's power, conditions and maintenance."""
