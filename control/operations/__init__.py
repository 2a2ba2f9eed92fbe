"""What all operations share: cancelling, aborting, and the routine ones that changes set off."""
