"""What work costs when much of it is under way, and how workers share it."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlsplit

import psycopg

from deployment import WHOLE, machine_set, node, placed
from failover.harness import through
from metering import Figure, expect, median, memory_growth
from ours import audit, power_on
from rackspread.store.db.transaction import batches
from support.api import Api
from support.proxy import TcpProxy
from support.site import TOKEN
from support.waiting import wait_for

CLIENTS = 16
AUDITS = 10
ROUND_TRIP_SECONDS = 0.002
ANY = {"kind": "Flavor", "name": "any"}
NO_AUDIT = {"power_audit_seconds": 0}


def many_clients(servers, workload):
    def round_(number, count):
        with servers.site() as site, ThreadPoolExecutor(number) as clients:
            site.api.apply(WHOLE, *map(node, range(workload.nodes)))
            placed(site.api, machine_set("warm-up", WHOLE))
            apis = [Api(site.url, TOKEN) for _ in range(number)]
            servers.await_quiet(site)

            def allocate(client):
                with closing(apis[client]) as api:
                    mine = range(client, count, number)
                    return [n for each in mine for n in placed(api, machine_set(f"s{each}", WHOLE))]

            with servers.timing(site, count) as figure:
                taken = {name for names in clients.map(allocate, range(number)) for name in names}
            expect(len(taken) == count, "a node was given out twice")
        return figure

    yield "one_client", round_(1, workload.allocations)
    yield "many_clients", round_(CLIENTS, 2 * workload.allocations)


def slow_start_statements(servers, workload):
    """Every statement that the database logs from any process, with each BEGIN and COMMIT."""
    count, url = workload.nodes // 10, servers.postgres.create_database()
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"ALTER DATABASE {urlsplit(url).path[1:]} SET log_statement = 'all'")
    with (
        workload.bmcs(count, power_delay_seconds=workload.start_seconds / 2) as bmcs,
        servers.site(database_url=url, power_audit_seconds=0) as site,
    ):
        site.api.apply(ANY, *bmcs.manifests())
        audit(servers, site, bmcs)
        logged = servers.postgres.log.stat().st_size
        with servers.timing(site, count) as figure:
            placed(site.api, machine_set("db", ANY, replicas=count))
            wait_for(lambda: all(bmc.power == "On" for bmc in bmcs.bmcs.values()), "power", 120)
            site.api.come_to_rest()
        new = servers.postgres.log.read_bytes()[logged:]
        expect(site.api.status("machine-sets", "db")["available"] == count, "some are not up")
    figure.notes["statements"] = len(re.findall(rb" LOG:  (?:statement|execute)", new))
    yield "slow_start", figure


def distant_database(servers, workload):
    for seconds in (0, ROUND_TRIP_SECONDS):
        url = servers.postgres.create_database()
        with (
            TcpProxy(servers.postgres.port, seconds) as link,
            workload.bmcs() as bmcs,
            servers.site(database_url=through(link, url) if seconds else url, **NO_AUDIT) as site,
        ):
            site.api.apply(*bmcs.manifests())
            rounds = power_on(servers, site, bmcs, workload.rounds, warm_ups=1)
        yield "power_distant" if seconds else "power_near", median(rounds)


def logins(servers, workload):
    with workload.bmcs() as bmcs, servers.site(3, power_audit_seconds=3600) as site:
        site.api.apply(*bmcs.manifests())
        site.api.come_to_rest()
        first = len(bmcs.log.logins())
        later = sum(audit(servers, site, bmcs).notes["logins"] for _ in range(AUDITS))
        yield "logins", Figure(len(bmcs.bmcs), notes={"logins": first + later})


def waiting_drain(servers, workload):
    """The CPU of a drain whose first move never ends, and of the same site before it."""
    count = workload.nodes // 2
    with workload.bmcs(2 * count, latency_seconds=0) as bmcs, servers.site(**NO_AUDIT) as site:
        old = _set_to_drain(site, bmcs, count)
        for bmc in bmcs.bmcs.values():
            bmc.power_delay_seconds = 3600
        yield "drain_idle", _at_rest(servers, site, workload)
        site.api.post("drain", {"nodes": old})

        def all_wait():
            moves = site.api.list("operations", type="handover")
            return len(moves) == count and all(each["waiting_for"] for each in moves)

        wait_for(all_wait, "every move to wait", 300)
        yield "drain_waiting", _at_rest(servers, site, workload, count)


def whole_drain(servers, workload):
    for count in (workload.nodes // 20, workload.nodes // 2):
        with workload.bmcs(2 * count, latency_seconds=0) as bmcs, servers.site(**NO_AUDIT) as site:
            old = _set_to_drain(site, bmcs, count)
            servers.await_quiet(site)
            with servers.timing(site, count) as figure:
                drain = site.api.ended(site.api.post("drain", {"nodes": old}), 600)
            expect(drain["state"] == "succeeded", f"the drain failed: {drain}")
            expect(not set(old) & set(site.api.nodes_of("db").values()), "some machines stayed")
        yield f"drain/{count}", figure


def _set_to_drain(site, bmcs, count):
    """Gives the nodes of a running set that may lose one machine at a time."""
    site.api.apply(ANY, *bmcs.manifests())
    site.api.come_to_rest()
    wanted = machine_set("db", ANY, replicas=count, disruption={"max_unavailable": 1})
    old = list(placed(site.api, wanted))
    site.api.settled("db")
    return old


def _at_rest(servers, site, workload, count=1):
    time.sleep(2)
    with servers.timing(site, count, settle=False) as figure:
        time.sleep(workload.start_seconds / 1.5)
    return figure


def divided_sessions(servers, workload):
    """Enrolled in parts: the one simulator cannot serve four workers' first logins all at once."""
    count = workload.audited_nodes
    for workers in (4, 1):
        with workload.bmcs(count) as bmcs, servers.site(workers, power_audit_seconds=3600) as site:
            site.api.come_to_rest()
            growth = memory_growth(site)
            credential, *nodes = bmcs.manifests()
            for part in batches(nodes, count // 10):
                site.api.apply(credential, *part)
                site.api.come_to_rest(600)
            seen = {each["status"]["power"]["observed"] for each in site.api.list("nodes")}
            expect(seen == {"off"}, "some BMCs were not read")
            yield f"sessions/{workers}", Figure(count, notes={"growth_mib": growth()})


SCENARIOS = (
    many_clients,
    slow_start_statements,
    distant_database,
    logins,
    waiting_drain,
    whole_drain,
    divided_sessions,
)
