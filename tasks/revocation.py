"""Turns Celery's `revoke` into the cancel of an operation."""

import threading
from collections.abc import Iterable

from ..config.logs import get_logger
from ..control import change_log
from ..control.operations import cancel
from ..models.access import BROKER
from ..models.change_log import LoggedRequest
from ..models.errors import Conflict, Unavailable
from ..store import operations, revocations
from ..store.db.database import Database
from . import intake

log = get_logger(__name__)


class Revoker:
    """Keeps each revoked id until the database has it. Every worker hears of each, and tries."""

    def __init__(self, database: Database):
        self._database = database
        self._heard: set[str] = set()
        self._woken = threading.Event()

    def hear(self, task_ids: Iterable[str]) -> None:
        """Note these ids. It does no I/O, since Celery's one thread for messages calls it."""
        self._heard.update(filter(intake.is_usable_id, task_ids))
        self._woken.set()

    def store_all(self) -> None:
        """Wait up to a second for ids, and store them."""
        self._woken.wait(1)
        self._woken.clear()
        for task_id in self._heard.copy():
            self.store(task_id)

    def store(self, task_id: str) -> None:
        """If this task was revoked, cancel its operation, or have it cancelled when it comes."""
        if task_id not in self._heard:
            return
        try:
            with self._database.write() as tx:
                operations.lock_id(tx, task_id)
                if (operation := operations.get(tx, task_id)) is None:
                    revocations.add(tx, task_id)
                elif operation.finished_at is None:
                    request = LoggedRequest("cancel", "Operation", task_id)
                    change_log.serve(tx, BROKER, request, lambda tx: cancel.request(tx, task_id))
        except Unavailable:
            raise
        except Conflict as error:
            log.warning("a revoke was refused", operation=task_id, cause=error.message)
        except Exception:
            log.exception("a revoke broke", operation=task_id)
        self._heard.discard(task_id)
