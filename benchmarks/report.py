"""The figures as Markdown."""

from itertools import pairwise

from races import races

ROLES = ("product", "database", "broker")
NONE = "-"


def render(workload, figures):
    found = list(races(workload, figures))
    scale = figures["scale"]
    tables = [
        _table(["Work", "Rackspread", "Peer", "Lead", "Target"], map(_outcome, found)),
        _table(
            ["CPU ms each", "Rackspread", "PostgreSQL", "RabbitMQ", "Peer", "Its database"],
            _cpu(found),
        ),
        _table(
            ["Nodes", *(f"{size:,}" for size in workload.fleet_sizes), "Most growth", "Target"],
            _fleets(workload, scale),
        ),
        _table(["Work", "Result", "Target"], _loads(scale)),
        _table(["Work", "Result", "Target"], _sharing(workload, figures["sharing"])),
        _table(
            [
                "Of each kind",
                f"{workload.nodes // 10:,}",
                f"{workload.nodes:,}",
                "Growth",
                "Target",
            ],
            _listings(figures["listings"]),
        ),
        _table(["The planner", "Result", "Target"], _planner(workload, figures)),
        _table(["Work", "Result", "Target"], _room(figures["room"])),
        _table(["Work", "Result", "Target"], _ipmi(figures["ipmi"])),
        _table(["Work", "Result", "Target"], _probes(figures["probes"])),
        _table(["Work", "Result", "Target"], _diffs(figures["diffs"])),
    ]
    return "\n".join(filter(None, tables))


def _table(heads, rows):
    lines = [f"| {' | '.join(row)} |\n" for row in rows]
    return lines and "".join([f"| {' | '.join(heads)} |\n", "|---" * len(heads) + "|\n", *lines])


def _outcome(race):
    theirs = f"{race.peer}: {_shown(race.unit, race.theirs)}" if race.theirs else "not measured"
    theirs += " cached" if race.is_cached else ""
    if race.stock:
        theirs += f", {_shown(race.unit, race.stock)} stock"
    target = f"{race.target}x" if race.target else NONE
    if race.target and race.lead:
        target = _verdict(target, race.lead >= race.target)
    lead = f"{number(race.lead)}x" if race.lead else NONE
    return race.title, _shown(race.unit, race.ours), theirs, lead, target


def _verdict(target, is_met):
    return f"{target}: {'met' if is_met else '**missed**'}"


def _shown(unit, figure):
    if unit == "memory":
        return f"{figure.notes['rss_mib']:.0f} MiB RSS, {figure.notes['pss_mib']:.0f} PSS"
    if unit == "rate":
        return f"{number(figure.count / figure.seconds)}/s"
    ending = {True: ", action finished", False: ", action dropped", None: ""}
    return _duration(figure.seconds) + ending[figure.notes.get("finished")]


def _cpu(found):
    def each(figure, role):
        seconds = figure and figure.cpu_seconds.get(role)
        return NONE if seconds is None else number(1000 * seconds / figure.count)

    for race in found:
        if "database" in race.ours.cpu_seconds:
            product, database = (each(race.theirs, role) for role in ROLES[:2])
            product += " cached" if race.is_cached else ""
            if race.stock:
                product += f", {each(race.stock, 'product')} stock"
            yield race.title, *(each(race.ours, role) for role in ROLES), product, database


def _fleets(workload, scale):
    def row(key):
        return [scale.get(f"{key}/{size}") for size in workload.fleet_sizes]

    if not all(memory := row("memory")):
        return
    for key, title in {
        "apply": "Apply them all",
        "cold": "A cold placement",
        "warm": "A warm placement",
        "page": "A page of 100 nodes",
    }.items():
        seconds = [figure.seconds for figure in row(key)]
        growth = max(larger / smaller for smaller, larger in pairwise(seconds))
        yield title, *map(_duration, seconds), f"{growth:.1f}x", _verdict("12x", growth <= 12)
    worker, api = ([each.notes[key] for each in memory] for key in ("worker_mib", "api_mib"))
    small_enough = _verdict("1 GiB", max(worker) < 1024)
    yield "The worker's peak memory", *map(_mib, worker), NONE, small_enough
    yield "The API's peak memory", *map(_mib, api), NONE, NONE


def _loads(scale):
    for key, figure in scale.items():
        count, took, notes = f"{figure.count:,}", _duration(figure.seconds), figure.notes
        if key == "large_audit_cold":
            yield f"Enrol {count} BMCs and read each, cold", took, NONE
        elif key == "large_audit":
            yield f"Audit {count} BMCs, warm", took, _verdict("60 s", figure.seconds < 60)
            yield "The worker's peak memory for both", _mib(notes["worker_mib"]), NONE
        elif key == "busy":
            in_time = _verdict("38 s", figure.seconds <= 38)
            middle, slowest = map(_duration, (notes["median_seconds"], notes["slowest_seconds"]))
            yield f"Power on {count} servers that are slow to start", took, in_time
            meanwhile = f"{middle}; the slowest of {notes['placements']} took {slowest}"
            yield "A placement meanwhile", meanwhile, NONE
        elif key.startswith("workers/"):
            title = f"Power on {count} nodes, workers: {key.partition('/')[2]}"
            yield title, _shown("rate", figure), NONE
        elif key == "start_up":
            quick_enough = _verdict("0.4 s", figure.seconds < 0.4)
            yield "`rackspread get`, from start to exit", took, quick_enough


def _listings(figures):
    for key, larger in figures.items():
        title, _, size = key.rpartition("/")
        if size == "larger":
            seconds = figures[f"{title}/smaller"].seconds, larger.seconds
            growth = seconds[1] / seconds[0]
            yield title, *map(_duration, seconds), f"{growth:.1f}x", _verdict("12x", growth <= 12)


def _sharing(workload, found):
    if many := found.get("many_clients"):
        one = found["one_client"]
        gain = (many.count / many.seconds) / (one.count / one.seconds)
        result = f"{_shown('rate', many)}, which is {gain:.1f} times one client's"
        yield "Single allocations from 16 clients", result, _verdict("3x", gain >= 3)
    if start := found.get("slow_start"):
        each = start.notes["statements"] / start.count
        title = f"Statements for each of {start.count} servers that start slowly together"
        yield title, f"{each:.1f}", _verdict("15", each <= 15)
    if far := found.get("power_distant"):
        near = found["power_near"]
        title = f"Power on {far.count} nodes, with 2 ms more for each database round trip"
        result = f"{_duration(far.seconds)}; {_duration(near.seconds)} without"
        yield title, result, _verdict("1.5x", far.seconds <= 1.5 * near.seconds)
    if logins := found.get("logins"):
        each = logins.notes["logins"] / logins.count
        title = "Logins for each BMC, with three workers, over ten audits"
        yield title, f"{each:.2f}", _verdict("1.2", each <= 1.2)
    if (four := found.get("sessions/4")) and (one := found.get("sessions/1")):
        each, alone = four.notes["growth_mib"], one.notes["growth_mib"]
        title = f"The most that one of four workers grows for {four.count:,} BMCs"
        result = f"{_mib(each)}, which is {each / alone:.0%} of a lone worker's"
        yield title, result, _verdict("35%", each <= 0.35 * alone)
    if waiting := found.get("drain_waiting"):
        busy, idle = (_cpu_seconds(each) / each.seconds for each in (waiting, found["drain_idle"]))
        title = f"CPU while a drain of {waiting.count} machines waits for its budget"
        yield title, f"{busy:.1%} of a core; {idle:.1%} idle", _verdict("2x", busy <= 2 * idle)
    small, large = (found.get(f"drain/{workload.nodes // share}") for share in (20, 2))
    if small and large:
        growth = _cpu_seconds(large) / _cpu_seconds(small)
        title = f"CPU for a drain of {large.count} machines, one at a time"
        result = f"{_duration(_cpu_seconds(large))}, which is {growth:.1f} times {small.count}'s"
        yield title, result, _verdict("12x", growth <= 12)


def _cpu_seconds(figure):
    return sum(figure.cpu_seconds.values())


def _planner(workload, figures):
    if beside := figures["pending"].get("jobs_beside_pending"):
        alone = figures["pending"]["jobs_alone"]
        title = (
            f"CPU for {beside.count} jobs, beside {workload.pending_sets:,} sets that cannot fit"
        )
        result = f"{_duration(beside.seconds)}; {_duration(alone.seconds)} alone"
        yield title, result, _verdict("2x", beside.seconds <= 2 * alone.seconds)
    if joint := figures["joint"].get("joint"):
        notes = joint.notes
        title = f"Sets together, {joint.count:,} machines on {workload.nodes:,} nodes"
        result = (
            f"{_duration(notes['median_seconds'])}; the slowest of {notes['files']} files took "
            f"{_duration(joint.seconds)}; {notes['short_in_turn']} do not fit one set at a time"
        )
        yield title, result, _verdict("2 s", joint.seconds <= 2)
    if "slurm" in figures["locality"]:
        ours, slurm = (figures["locality"][key].notes for key in ("locality", "slurm"))
        for title, key, shown, target, is_met in (
            ("Leaves for each job", "leaves", ".3f", "no more", ours["leaves"] <= slurm["leaves"]),
            ("Spines for each job", "spines", ".3f", None, None),
            ("Occupancy", "occupancy", ".1%", "no less", ours["occupancy"] >= slurm["occupancy"]),
        ):
            result = f"{ours[key]:{shown}}; Slurm {slurm['version']}: {slurm[key]:{shown}}"
            yield title, result, _verdict(target, is_met) if target else NONE


def _room(room):
    for key in ("headroom", "headroom_full"):
        if figure := room.get(key):
            notes = figure.notes
            title = (
                f"Headroom of {figure.count} racks: {notes['nodes']:,} nodes, "
                f"{notes['sets']} sets, {notes['machines']:,} machines"
            )
            found = (
                f"{notes['fit']} fit, {notes['unknown']} unknown, in {_duration(figure.seconds)}"
            )
            yield title, found, _verdict("10 s", figure.seconds < 10 and not notes["unknown"])
    if (ours := room.get("capacity")) and (theirs := room.get("hspace")):
        lead, times = theirs.seconds / ours.seconds, map(_duration, (ours.seconds, theirs.seconds))
        found = "{}, and `hspace` {}".format(*times) + f": {number(lead)}x"
        yield f"Count the {ours.count} that survive a node", found, _verdict("100x", lead >= 100)


def _ipmi(found):
    if audit := found.get("audit"):
        title = f"Audit {audit.count} IPMI BMCs, of which {audit.notes['silent']} are silent"
        whole, others = map(_duration, (audit.seconds, audit.notes["answering_seconds"]))
        result = f"{whole}; the others were all read after {others}"
        yield title, result, _verdict("5 s", audit.seconds <= 5)


def _probes(found):
    if probing := found.get("probing"):
        cores = probing.notes["cores"]
        title = f"Probe {probing.count:,} hosts over HTTP, each every 10 s"
        yield title, f"{cores:.2f} of a core", _verdict("0.5", cores < 0.5)


def _diffs(found):
    for how, figure in found.items():
        title = f"Diff {figure.count:,} unchanged nodes: {how}"
        yield title, _duration(figure.seconds), _verdict("2 s", figure.seconds <= 2)


def _mib(amount):
    return f"{amount:,.0f} MiB"


def _duration(seconds):
    return f"{number(seconds * 1000)} ms" if seconds < 0.1 else f"{number(seconds)} s"


def number(value):
    """About two or three digits: the machine's noise is larger than the rest."""
    return f"{value:,.0f}" if value >= 10 else f"{value:.1f}" if value >= 1 else f"{value:.2f}"
