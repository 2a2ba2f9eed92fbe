"""The Celery app and its reconcilers: read, decide, act, record."""
