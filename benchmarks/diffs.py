"""What `diff` takes for a fleet in which nothing has changed."""

import json
import time

from deployment import CREDENTIAL, node
from metering import Figure, expect, median
from rackspread.cli.yaml_text import dump_yaml


def unchanged(servers, workload):
    count = workload.audited_nodes
    items = [node(index, bmc=True) for index in range(count)]
    with servers.site(power_audit_seconds=0, reconcile_seconds=0) as site:
        site.api.apply(CREDENTIAL)
        site.api.apply(*items, source="git")
        (site.directory / "fleet.json").write_text(json.dumps(items))
        (site.directory / "fleet.yaml").write_text("---\n".join(map(dump_yaml, items)))
        servers.await_quiet(site)

        def request():
            found = site.api.post("diff", {"items": items}, source="git", prune=True)
            expect(found["unchanged"] == count, f"some nodes differ: {found['items'][:1]}")

        def command(file):
            done = site.run("diff", "-f", file, "--source", "git", "--prune")
            expect(f"No changes, {count:,} unchanged" in done.stdout, f"diff said: {done.stderr}")

        def timed(work, *arguments):
            start = time.perf_counter()
            work(*arguments)
            return Figure(count=count, seconds=time.perf_counter() - start)

        yield "the first request", timed(request)
        for title, work in {
            "a later request": (request,),
            "the command, from JSON": (command, "fleet.json"),
            "the command, from YAML": (command, "fleet.yaml"),
        }.items():
            yield title, median([timed(*work) for _ in range(2 * workload.rounds - 1)])


SCENARIOS = (unchanged,)
