"""Work over time: holding a lease, calling a BMC or the solver, waiting and retrying."""
