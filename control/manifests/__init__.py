"""Applying and deleting manifests."""
