"""Process life."""
