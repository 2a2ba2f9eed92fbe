"""Where placed machines go when they are moved."""
