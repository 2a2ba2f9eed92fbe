"""What runs any operation: leases, attempts, outcomes, retries and drivers."""
