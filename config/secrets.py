"""The admin token and the secret key: from the settings, or made once in the data folder."""

import os
import secrets
import tempfile
from pathlib import Path

from pydantic import SecretStr

from .settings import PREFIX, BadSettings, Settings

TOKEN_FILE = "admin-token"
KEY_FILE = "secret-key"


def admin_token(settings: Settings) -> str:
    return _given_or_kept(settings.admin_token, settings.data_dir / TOKEN_FILE)


def secret_keys(settings: Settings) -> list[str]:
    """The key that encrypts, then any that only decrypts."""
    current = _given_or_kept(settings.secret_key, settings.data_dir / KEY_FILE)
    old = settings.old_secret_key
    return [current, old.get_secret_value()] if old else [current]


def client_token(settings: Settings) -> str | None:
    """The token that commands present. Makes nothing."""
    if given := settings.token or settings.admin_token:
        return given.get_secret_value()
    try:
        return (settings.data_dir / TOKEN_FILE).read_text().strip()
    except OSError:
        return None


def make_data_dir(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BadSettings(f"{PREFIX}DATA_DIR: cannot make {folder}: {error.strerror}") from None


def _given_or_kept(given: SecretStr | None, path: Path) -> str:
    if given:
        return given.get_secret_value()
    make_data_dir(path.parent)
    try:
        if not path.exists():
            _create(path)
        kept = path.read_text().strip()
    except OSError as error:
        raise BadSettings(f"cannot use {path}: {error.strerror}") from None
    if len(kept) < 16:
        raise BadSettings(f"{path} must hold at least 16 characters")
    return kept


def _create(path: Path) -> None:
    # Linking a finished file into place lets processes that start together agree on one value.
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(secrets.token_urlsafe(32) + "\n")
        draft.flush()
        os.fsync(draft.fileno())
        try:
            os.link(draft.name, path)
        except FileExistsError:
            return
