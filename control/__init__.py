"""One function for each thing that a user can ask: check it, store it, record its operation."""
