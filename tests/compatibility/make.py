"""Store what later code must stay compatible with: a release's interface and unfinished work.

    python tests/compatibility/make.py RELEASE

RELEASE is a commit or a tag, and the checkout must hold its source.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[1])

from compatibility import databases, entries
from compatibility.interface import describe_interface
from compatibility.releases import ROOT, STORED
from compatibility.resuming import resume
from compatibility.scenarios import leave_unfinished

from support.servers import Postgres
from support.site import Site


def one_item_a_line(document):
    """Writes a mapping of mappings as JSON that is short and easy to diff."""

    def section(items):
        lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in items.items())
        return "{\n" + ",\n".join(lines) + "\n }"

    sections = (f" {json.dumps(name)}: {section(items)}" for name, items in document.items())
    return "{\n" + ",\n".join(sections) + "\n}\n"


def main(release, scratch):
    source = ["*.py", ":!tests", ":!benchmarks"]
    if subprocess.run(["git", "diff", "--quiet", release, "--", *source], cwd=ROOT).returncode:
        sys.exit(f"the source in this checkout is not that of {release}")
    folder = STORED / release
    folder.mkdir(parents=True, exist_ok=True)

    with Site(scratch / "interface") as site:
        (folder / "interface.txt").write_text(entries.to_text(describe_interface(site.url, {})))

    with Postgres(scratch / "postgres") as postgres:
        kinds = {
            "sqlite": databases.Sqlite(scratch),
            "postgresql": databases.Postgresql(postgres),
        }
        for kind, database in kinds.items():
            dump, stored = leave_unfinished(database, scratch / kind)
            # What the release itself makes of this database is what later ones must make of it.
            _, outcome = resume(dump, stored, database, scratch / f"{kind}-resumed")
            (folder / f"{kind}.sql").write_text(dump)
            (folder / f"{kind}.json").write_text(one_item_a_line(stored | outcome))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch))
