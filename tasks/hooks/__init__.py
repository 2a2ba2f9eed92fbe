"""Work that calls users' own systems: hooks, and probes of hosts."""
