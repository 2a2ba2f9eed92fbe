"""Filters and scorers that a Policy can pick."""
