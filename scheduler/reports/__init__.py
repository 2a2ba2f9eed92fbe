"""Answers to questions about a cluster. None of them changes it."""
