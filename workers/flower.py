"""Flower, on our broker, behind a login, and able only to watch."""

import signal
from collections.abc import Callable
from importlib import import_module
from typing import Any

from ..config.secrets import admin_token
from ..config.settings import PREFIX, BadSettings, Settings
from ..tasks.app import create_app

USER = "admin"


def run_flower(settings: Settings, host: str, port: int, on_listening: Callable[[int], object]):
    """Serve Flower until SIGINT or SIGTERM."""
    if settings.broker_is_embedded:
        raise BadSettings(
            f"Flower watches a broker, and needs {PREFIX}BROKER_URL; "
            "embedded, see `rackspread get operations` or the dashboard"
        )
    password = settings.flower_password
    login = f"{USER}:{password.get_secret_value() if password else admin_token(settings)}"
    # By name, since Flower ships no types.
    options: Any = import_module("flower.options").options
    chosen = {
        "address": host,
        "port": port,
        "basic_auth": [login],
        # Revoking a task or stopping a worker there would go behind the operations' backs.
        "read_only": True,
        "tasks_columns": "name,uuid,state,kwargs,result,received,worker",
    }
    for name, value in chosen.items():
        setattr(options, name, value)
    web: dict[str, Any] = import_module("flower.urls").settings
    flower: Any = import_module("flower.app").Flower(
        capp=create_app(settings), options=options, **web
    )
    try:
        on_listening(flower.start_http_server())
    except OSError as error:
        raise BadSettings(f"cannot listen on {host}:{port}: {error.strerror}") from None
    for number in (signal.SIGINT, signal.SIGTERM):
        flower.io_loop.asyncio_loop.add_signal_handler(number, flower.stop)
    flower.start()
