"""Celery's consumer, made to drop no message."""

from typing import Any

from celery.worker import consumer

from ..config.logs import get_logger

log = get_logger(__name__)


class Consumer(consumer.Consumer):
    def on_decode_error(self, message: Any, exc: BaseException) -> None:
        """Celery would acknowledge it. Rejected, it is a dead letter that its sender can find."""
        log.warning("a message cannot be decoded", cause=str(exc))
        message.reject(requeue=False)
