"""The IPMI 2.0 driver, on python-ipmi."""
