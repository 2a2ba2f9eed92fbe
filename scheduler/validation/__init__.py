"""What is wrong between manifests, on any fleet."""
