"""Our lead over each peer, beside its target."""

import matplotlib
from matplotlib.figure import Figure

from races import races
from report import number

_MET, _MISSED = "#2b6cb0", "#dd6b20"


def draw(workload, figures, path):
    found = [race for race in races(workload, figures) if race.lead and race.target][::-1]
    if not found:
        return
    figure = Figure(figsize=(8, 0.5 * len(found) + 0.9), layout="constrained")
    axes = figure.subplots()
    rows = range(len(found))
    colours = [_MET if race.lead >= race.target else _MISSED for race in found]
    axes.barh(rows, [race.lead - 1 for race in found], left=1, height=0.6, color=colours)
    targets = [race.target for race in found]
    axes.scatter(targets, rows, marker="|", s=520, color="black", zorder=3, label="target")
    for row, race in enumerate(found):
        label = f"{number(race.lead)}x" + ("" if race.lead >= race.target else ", missed")
        beyond = max(race.lead, race.target) * 1.08
        axes.text(beyond, row, label, va="center")
    peers = (f"{race.peer}, key hash cached" if race.is_cached else race.peer for race in found)
    axes.set_yticks(
        rows, [f"{race.title}\n({peer})" for race, peer in zip(found, peers, strict=True)]
    )
    axes.set_xscale("log")
    axes.set_xlim(1, 3 * max(max(race.lead, race.target) for race in found))
    axes.xaxis.set_major_formatter("{x:,.0f}x")
    axes.set_xlabel("Times less time or memory than the peer (logarithmic)")
    axes.tick_params(axis="y", length=0, labelsize=9)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower right", frameon=False, markerscale=0.5)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "rackspread"}):
        figure.savefig(path, metadata={"Date": None})
