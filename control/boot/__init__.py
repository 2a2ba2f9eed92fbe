"""The boot server: who a host is, and what it is given."""
