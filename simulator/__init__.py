"""A Redfish service with many BMCs."""
