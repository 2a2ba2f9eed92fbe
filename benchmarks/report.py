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
            ["Nodes", *(f"{size:,}" for size in workload.fleet_sizes), "Most growth"],
            _fleets(workload, scale),
        ),
        _table(["Work", "Result"], _loads(scale)),
    ]
    return "\n".join(filter(None, tables))


def _table(heads, rows):
    lines = [f"| {' | '.join(row)} |\n" for row in rows]
    return lines and "".join([f"| {' | '.join(heads)} |\n", "|---" * len(heads) + "|\n", *lines])


def _outcome(race):
    theirs = f"{race.peer}: {_shown(race.unit, race.theirs)}" if race.theirs else "not measured"
    if race.stock:
        theirs += f" cached, {_shown(race.unit, race.stock)} stock"
    target = f"{race.target}x" if race.target else NONE
    if race.target and race.lead:
        target += ": met" if race.lead >= race.target else ": **missed**"
    lead = f"{number(race.lead)}x" if race.lead else NONE
    return race.title, _shown(race.unit, race.ours), theirs, lead, target


def _shown(unit, figure):
    if unit == "memory":
        return f"{figure.notes['pss_mib']:.0f} MiB (RSS {figure.notes['rss_mib']:.0f})"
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
            if race.stock:
                product += f" cached, {each(race.stock, 'product')} stock"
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
        yield title, *map(_duration, seconds), f"{growth:.1f}x"
    for key, title in {"worker_mib": "The worker's peak", "api_mib": "The API's peak"}.items():
        yield title, *(f"{figure.notes[key]:.0f} MiB" for figure in memory), NONE


def _loads(scale):
    for key, figure in scale.items():
        count, took, notes = f"{figure.count:,}", _duration(figure.seconds), figure.notes
        if key == "large_audit_cold":
            yield f"Enrol {count} BMCs and read each, cold", took
        elif key == "large_audit":
            yield (
                f"Audit {count} BMCs, warm",
                f"{took}; the worker's peak is {notes['worker_mib']:.0f} MiB",
            )
        elif key == "busy":
            middle, slowest = (
                _duration(notes[f"{each}_seconds"]) for each in ("median", "slowest")
            )
            yield f"Power on {count} slow servers", took
            yield (
                "A placement meanwhile",
                f"{middle}; the slowest of {notes['placements']} took {slowest}",
            )
        elif key.startswith("workers/"):
            yield (
                f"Power on {count} nodes, workers: {key.partition('/')[2]}",
                _shown("rate", figure),
            )
        elif key == "start_up":
            yield "`rackspread get`, from start to exit", took


def _duration(seconds):
    return f"{number(seconds * 1000)} ms" if seconds < 0.1 else f"{number(seconds)} s"


def number(value):
    """About two or three digits: the machine's noise is larger than the rest."""
    return f"{value:,.0f}" if value >= 10 else f"{value:.1f}" if value >= 1 else f"{value:.2f}"
