"""Finding a browser. Run as a program, it exits with 0 if there is one."""

import os
import shutil
import sys

_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def find_browser():
    names = [chosen] if (chosen := os.environ.get("TEST_BROWSER")) else _NAMES
    return next(filter(None, map(shutil.which, names)), None)


if __name__ == "__main__":
    sys.exit(find_browser() is None)
