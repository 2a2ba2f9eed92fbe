"""The vocabulary: manifests, statuses, errors, events and tables."""
