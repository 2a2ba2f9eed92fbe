from concurrent.futures import ThreadPoolExecutor

import pytest

from rackspread.models.errors import Unavailable
from rackspread.store import crowd


def test_only_the_crowd_waits_for_a_turn_and_not_for_ever(monkeypatch):
    monkeypatch.setattr(crowd, "WAIT_SECONDS", 0.01)
    one = crowd.Crowd(1)

    def take_turn(joins):
        with one.joined(joins), one.turn(), one.turn():
            return "served"

    with ThreadPoolExecutor(1) as other:
        with one.joined(), one.turn():
            assert other.submit(take_turn, False).result() == "served"
            with pytest.raises(Unavailable, match="too busy"):
                other.submit(take_turn, True).result()
        assert other.submit(take_turn, True).result() == "served"
