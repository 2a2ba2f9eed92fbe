"""A node group manager that a test steers through files in the site's folder."""

import time
from dataclasses import replace
from pathlib import Path

from rackspread.scheduler.provisioners import ShapeProcessor, SpareManager

LONGEST_WAIT_SECONDS = 120


class Processor(ShapeProcessor):
    def clean_up(self):
        Path("processor-cleaned-up").touch()


class Manager(SpareManager):
    """Like a cloud, it takes its time, and gives groups names of its own."""

    def complete(self, upcoming):
        Path("asked").touch()
        until = time.monotonic() + LONGEST_WAIT_SECONDS
        while Path("hang").exists() and time.monotonic() < until:
            time.sleep(0.02)
        if Path("fail").exists():
            raise RuntimeError("the quota is spent")
        if Path("later").exists():
            return None
        return {group.name: renamed(group) for group in upcoming}

    def clean_up(self):
        Path("manager-cleaned-up").touch()


def renamed(group):
    return replace(group, manifest=group.manifest.model_copy(update={"name": f"my-{group.name}"}))
