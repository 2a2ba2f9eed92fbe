"""The parts of a planning round that a real run and a dry run share, and storing its decisions."""
