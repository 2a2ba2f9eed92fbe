"""How much room a cluster has: to lose a failure domain, to grow, and with which new servers."""
