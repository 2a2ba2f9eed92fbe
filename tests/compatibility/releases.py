"""The releases that today's code must stay compatible with, and what is stored about each."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
STORED = Path(__file__).resolve().parent / "stored"
RELEASES = sorted(folder.name for folder in STORED.glob("*/"))
"""Each is a commit or a tag."""
