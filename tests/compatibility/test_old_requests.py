"""Operations that an earlier release accepted, and that today's limits would refuse."""

from rackspread.control.operations import views
from rackspread.models.limits import MAX_SELECTOR_BYTES
from rackspread.models.records import OperationRecord
from rackspread.store import operation_parts


def test_a_drain_with_a_selector_beyond_the_limit_is_still_shown(monkeypatch):
    monkeypatch.setattr(operation_parts, "count", lambda *_: {})
    racks = [f"r{number}" for number in range(MAX_SELECTOR_BYTES // 4)]
    names = {"id": "old", "type": "drain", "target": "r0-n1", "lane": "old"}
    args = {"nodes": [], "selector": {"rack": racks}, "force": False}
    record = OperationRecord(number=1, **names, args=args, state="succeeded", created_at=1)

    assert views.of_operation(None, record).title.startswith("Drain rack r0, r1, r2")
