"""Where each machine stands in a rollout, and which may go next. A dry run shares this."""

from bisect import bisect_left
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ...models.fields import natural_key, values_of
from ...models.manifests import Disruption
from ...models.operation_data import RolloutArgs, RolloutStep
from ...models.operations import Progress
from ...models.placement import Standing
from ...models.records import ClaimRecord, SetRecord
from ...scheduler.budgets import Overdraft, is_available, overdraft
from ...store import claims, machine_availability, nodes
from ...store.db.transaction import Tx
from ...store.machine_availability import MachineRow
from .. import availability
from . import up_to_date

MOST_REFUSALS = 2
"""A machine whose hook has refused is tried again last, and then given up."""
_NOTED = 100
_ONE_AT_A_TIME = Disruption(max_unavailable=1)
_ON_ITS_WAY = ("starting", "switching", "boot_under_way", "booting", "not_ready", "returning")
_NOT_BACK = (*_ON_ITS_WAY, "boot_failed", "unready", "hook_failed")


class Candidate(NamedTuple):
    machine: str
    claim: ClaimRecord
    standing: Standing
    refusals: int


@dataclass
class Survey:
    done: int = 0
    in_progress: dict[str, str] = field(default_factory=dict[str, str])
    """What each is waiting for."""
    waiting: list[Candidate] = field(default_factory=list[Candidate])
    unsettled: list[str] = field(default_factory=list[str])
    """They wait too, but are starting or moving just now."""
    skipped: dict[str, str] = field(default_factory=dict[str, str])
    """Why each is left out."""
    lost: dict[str, str] = field(default_factory=dict[str, str])
    """Why each that this rollout restarted has not come back. They are among the skipped."""
    unknown: list[str] = field(default_factory=list[str])
    """Those in progress of which nothing is known."""
    standings: list[Standing] = field(default_factory=list[Standing])

    @property
    def progress(self) -> Progress:
        return Progress(
            done=self.done,
            in_progress=len(self.in_progress),
            waiting=len(self.waiting) + len(self.unsettled),
            skipped=len(self.skipped),
            working_on=dict(list(self.in_progress.items())[:_NOTED]),
            left_out=dict(list(self.skipped.items())[:_NOTED]),
        )


def is_as_adopted(claim: ClaimRecord) -> bool:
    """Whether its server was adopted, and has never been sent to its set's installer."""
    return claim.running_since == 0 and claim.boot is None


def survey(tx: Tx, record: SetRecord, args: RolloutArgs, step: RolloutStep) -> Survey:
    found = Survey()
    held = {(claim.machine, claim.node): claim for claim in claims.of_set(tx, record.name)}
    out_of_reach = nodes.out_of_reach(tx, record.name)
    revisions = up_to_date.revisions(tx, held.values())
    rows, known = machine_availability.of_set(tx, record.name), set(args.adopted)
    for row in sorted(rows, key=lambda each: natural_key(each.machine)):
        standing = availability.standing(row)
        if row.machine in step.parts:
            found.in_progress[row.machine] = "its turn"
            # Its part may not have been charged to the budget yet.
            standing = replace(standing, up_since=None, coming_back=True)
        elif (claim := held.get((row.machine, row.node or ""))) is None:
            found.skipped[row.machine] = availability.reason(row) or ""
        elif is_as_adopted(claim) and claim.node not in known:
            found.skipped[row.machine] = "it was adopted after this rollout began"
        else:
            _sort(
                found,
                args,
                step,
                row,
                claim,
                revisions.get(claim.node),
                out_of_reach.get(claim.node),
            )
        found.standings.append(standing)
    return found


def _sort(
    found: Survey,
    args: RolloutArgs,
    step: RolloutStep,
    row: MachineRow,
    claim: ClaimRecord,
    revision: int | None,
    out_of_reach: str | None,
) -> None:
    name, standing, why = row.machine, availability.standing(row), availability.reason(row) or ""
    if args.action == "reprovision":
        is_changed = up_to_date.is_up_to_date(claim, args.boot, revision)
    else:
        is_changed = claim.state == "running" and (row.up_since or 0) >= args.since
    is_ours = name in step.restarted
    refusals = step.refusals.get(name, [])
    if is_changed and (row.cause == "up" or not (is_ours or row.cause in _NOT_BACK)):
        found.done += 1
    elif is_ours and row.cause == "up" and claim.boot and "profile" in claim.boot:
        found.lost[name] = found.skipped[name] = "it is up, but did not boot this revision"
    elif is_ours and (standing.coming_back or row.cause == "silent"):
        found.in_progress[name] = why
        found.unknown += [name] if standing.unknown else []
    elif is_ours and row.cause not in ("maintenance", "outage"):
        found.lost[name] = found.skipped[name] = why
    elif is_changed and row.cause in _ON_ITS_WAY:
        found.in_progress[name] = why
    elif is_changed and args.action == "reprovision":
        found.skipped[name] = f"it is up to date, but {why}"
    elif is_changed and (row.up_since or 0) >= args.began:
        found.skipped[name] = f"it has been restarted, but {why}"
    elif name in step.given_up:
        found.skipped[name] = step.given_up[name]
    elif len(refusals) >= MOST_REFUSALS:
        found.skipped[name] = refusals[-1]
    elif not claim.exclusive:
        found.skipped[name] = "it shares its server"
    elif out_of_reach or row.cause in ("failed", "fenced", "off"):
        found.skipped[name] = out_of_reach or why
    elif claim.move or claim.leaving or row.cause in ("starting", "switching", "stop_sent"):
        found.unsettled.append(name)
    else:
        found.waiting.append(Candidate(name, claim, standing, len(refusals)))


def next_wave(
    record: SetRecord, found: Survey, now: float
) -> tuple[list[Candidate], Overdraft | None]:
    """Return the machines that may go now, and the budget that keeps back the next."""
    budget, standings = record.manifest.disruption, found.standings
    if budget is None or not budget.has_limit:
        budget = _ONE_AT_A_TIME
        standings = [each for each in standings if each.machine in found.in_progress]
    down = {each.machine: each for each in standings if not is_available(each, budget, now)}
    key = budget.one_domain_at_a_time or ""

    def domain(standing: Standing) -> tuple[tuple[str | int, ...], ...]:
        return tuple(sorted(map(natural_key, values_of(standing.labels.get(key, [])))))

    begun = set(map(domain, down.values()))

    def is_known_down(each: Candidate) -> bool:
        return each.machine in down and not each.standing.unknown

    def turn(each: Candidate) -> tuple[object, ...]:
        where = domain(each.standing)
        return not is_known_down(each), each.machine not in down, where not in begun, where

    first_tries = [each for each in found.waiting if not each.refusals]
    others_to_come = first_tries or found.in_progress.keys() or found.unsettled
    queue = sorted(first_tries if others_to_come else found.waiting, key=turn)

    def in_the_way(place: int) -> Overdraft | None:
        """Judge one of the queue as if all ahead of it had gone."""
        each, away = queue[place], dict(down)
        for ahead in queue[:place]:
            gone = replace(ahead.standing, up_since=None, coming_back=True, unknown=False)
            away[ahead.machine] = gone
        others = [other for other in away.values() if other.machine != each.machine]
        if is_known_down(each):
            others = [other for other in others if other.coming_back]
        # Even one that is down already takes its turn, so a bad image reaches no more than that.
        going = replace(each.standing, up_since=now, reported_ready=True, unknown=False)
        return overdraft(record.name, budget, [*others, going], [each.machine], now)

    # What keeps one back keeps back all behind it. Judging each would take quadratic time.
    size = bisect_left(range(len(queue)), True, key=lambda place: bool(in_the_way(place)))
    return queue[:size], in_the_way(size) if size < len(queue) else None
