"""Finding nodes for machines: a greedy pass, bounds, and the exact solver."""
