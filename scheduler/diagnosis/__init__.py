"""Why machines stay pending, and what would let them be placed."""
