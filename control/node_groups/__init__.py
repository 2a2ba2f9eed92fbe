"""Node groups, and the spare nodes that they take and give back."""
