"""Every rule that changes state within one transaction: requests, transitions, aborts, previews."""

from .operations import handlers

handlers.load(__name__)
