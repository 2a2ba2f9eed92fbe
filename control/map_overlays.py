"""What the dashboard can lay over its map, and asks for only while it does."""

from ..models.fleet_map import MapHardware, MapRollout, MapRollouts, NodeReading, RolloutStage
from ..models.operation_data import RolloutStep
from ..models.operation_types import ROLLOUT
from ..store import machine_sets, node_health, operations
from ..store.db.transaction import Tx
from .machines import rollout_plan
from .nodes import power_draw


def hardware(tx: Tx) -> MapHardware:
    readings = [NodeReading(**row._asdict()) for row in node_health.current(tx)]
    return MapHardware(nodes=readings, domains=power_draw.by_domain(tx))


def rollouts(tx: Tx) -> MapRollouts:
    """Return where each machine stands in the rollouts that have not ended."""
    items: list[MapRollout] = []
    for op in operations.open_of_kind(tx, ROLLOUT):
        if record := machine_sets.get(tx, op.target):
            found = rollout_plan.survey(tx, record, op.args, op.step or RolloutStep())
            items.append(
                MapRollout(operation=op.id, machine_set=op.target, machines=_stages(found))
            )
    return MapRollouts(items=items)


def _stages(found: rollout_plan.Survey) -> dict[str, RolloutStage]:
    stages: dict[str, RolloutStage] = {each.machine: "done" for each in found.standings}
    for name in (*found.unsettled, *(each.machine for each in found.waiting)):
        stages[name] = "waiting"
    for name in found.in_progress:
        stages[name] = "in_progress"
    for name in found.skipped:
        stages[name] = "skipped"
    return stages
