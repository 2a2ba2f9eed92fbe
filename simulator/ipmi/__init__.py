"""The IPMI 2.0 side of the simulated BMCs."""
