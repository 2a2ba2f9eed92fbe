"""Machine sets, their machines, and the claims that machines hold on nodes."""
