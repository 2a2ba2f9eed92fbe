"""Place machines by a node's `firmware` label, a whole number."""

from rackspread.models.placement import NodeFacts
from rackspread.scheduler.plugins import (
    FilterPlugin,
    Ints,
    RemovalPlugin,
    Request,
    ScorePlugin,
    Scores,
    Status,
)


class MinimumFirmware(FilterPlugin):
    version: int

    def check(self, request: Request, node: NodeFacts) -> Status:
        found = int(str(node.manifest.labels.get("firmware", 0)))
        if found < self.version:
            return Status.unschedulable(f"has old firmware: {found} < {self.version}")
        return Status.success()


class NewestFirmware(ScorePlugin, RemovalPlugin):
    def score(self, request: Request, rows: Ints) -> Scores:
        return request.nodes.domains("firmware").numbers(lambda label: int(label[0]))[rows]

    def removal_score(self, request: Request, rows: Ints) -> Scores:
        return [-score for score in self.score(request, rows)]
