"""How long PostgreSQL keeps the plans of a connection's statements.

Planning costs more than running most of them. But a plan from when a table was small scans it
whole, and the server replaces it only on its next ANALYZE, a minute later. So we keep plans
briefly, and have them made anew for a large batch, whose transaction may have filled the table.
"""

import time

from sqlalchemy import Connection

KEPT_SECONDS = 1
LARGE_BATCH_ROWS = 50

_MADE_SINCE = "plans made since"


def discard_if_old(connection: Connection) -> None:
    now = time.monotonic()
    if now - connection.info.setdefault(_MADE_SINCE, now) > KEPT_SECONDS:
        discard(connection)


def discard(connection: Connection) -> None:
    connection.exec_driver_sql("DISCARD PLANS")
    connection.info[_MADE_SINCE] = time.monotonic()
