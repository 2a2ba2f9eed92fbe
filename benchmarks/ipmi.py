"""The power audit of IPMI BMCs, a tenth of which are silent, with default settings."""

import time

from metering import expect, median
from support.waiting import wait_for


def audit(servers, workload):
    def round_():
        # As between two periodic audits, every session has been closed.
        wait_for(lambda: not any(each.sessions for each in fleet.ipmi.values()), "the logouts")
        site.api.come_to_rest()
        fleet.log.clear()
        began = time.time()
        with servers.timing(site, len(fleet.bmcs)) as figure:
            operation = site.api.ended(site.api.post("audits/power"), 600)
        read = {each.node: each.time for each in fleet.log.requests() if each.method == "GET"}
        found = operation["result"]
        expect(read.keys() == fleet.bmcs.keys() - silent, f"unread BMCs: {operation}")
        expect((found["read"], found["failed"]) == (len(read), len(silent)), f"wrong: {operation}")
        figure.notes |= {"silent": len(silent), "logins": len(fleet.log.logins())}
        figure.notes["answering_seconds"] = max(read.values()) - began
        return figure

    with workload.bmcs(ipmi=True) as fleet, servers.site() as site:
        silent = set(list(fleet.bmcs)[::10])
        for name in silent:
            fleet.bmcs[name].unreachable = True
        site.api.apply(*fleet.manifests())
        site.api.come_to_rest()
        yield "audit", median([round_() for _ in range(workload.rounds)])


SCENARIOS = (audit,)
