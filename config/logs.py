"""One log format for our lines and our libraries'."""

import logging
import sys
import warnings

import structlog
from structlog.typing import Processor

from .settings import Settings

# Their debug lines can hold tokens and message bodies, and their info lines repeat ours.
_QUIET = ("alembic", "amqp", "celery", "httpcore", "httpx", "kombu", "pyipmi", "redfish", "uvicorn")


def get_logger(name: str) -> structlog.stdlib.BoundLogger:
    return structlog.stdlib.get_logger(name)


def configure_logging(settings: Settings) -> None:
    shared: list[Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        # Plain tracebacks: the richer ones print local variables, passwords among them.
        structlog.processors.format_exc_info,
    ]
    level = logging.getLevelNamesMapping()[settings.log_level.upper()]
    structlog.configure(
        processors=[
            structlog.stdlib.filter_by_level,
            *shared,
            structlog.stdlib.ProcessorFormatter.wrap_for_formatter,
        ],
        logger_factory=structlog.stdlib.LoggerFactory(),
        wrapper_class=structlog.stdlib.BoundLogger,
        cache_logger_on_first_use=True,
    )
    renderer = (
        structlog.processors.JSONRenderer()
        if settings.log_format == "json"
        else structlog.dev.ConsoleRenderer(
            colors=sys.stderr.isatty(),
            repr_native_str=True,
            exception_formatter=structlog.dev.plain_traceback,
        )
    )
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(processor=renderer, foreign_pre_chain=shared)
    )
    logging.basicConfig(level=level, handlers=[handler], force=True)
    # requests hides this itself as a driver loads it, but another thread can undo that filter.
    warnings.filterwarnings("ignore", "SOCKS support in urllib3")
    for name in _QUIET:
        logging.getLogger(name).setLevel(max(level, logging.WARNING))
