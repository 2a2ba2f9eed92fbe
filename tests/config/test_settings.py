import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from rackspread.config.secrets import admin_token, client_token
from rackspread.config.settings import BadSettings, load_settings


@pytest.fixture(autouse=True)
def _fresh_environment(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("RACKSPREAD_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("RACKSPREAD_DATA_DIR", str(tmp_path / "data"))


def test_the_environment_beats_dotenv_which_beats_toml(monkeypatch, tmp_path):
    (tmp_path / "rackspread.toml").write_text(
        "lease_seconds = 7\nmax_attempts = 7\nretry_seconds = 7"
    )
    (tmp_path / ".env").write_bytes(
        b"\xef\xbb\xbfRACKSPREAD_MAX_ATTEMPTS=8\r\nRACKSPREAD_RETRY_SECONDS=8\r\n"
    )
    monkeypatch.setenv("RACKSPREAD_RETRY_SECONDS", "9")

    settings = load_settings()

    assert (settings.lease_seconds, settings.max_attempts, settings.retry_seconds) == (7, 8, 9)


def test_a_toml_file_saved_on_windows_is_read(tmp_path):
    (tmp_path / "rackspread.toml").write_bytes(b"\xef\xbb\xbfLEASE_SECONDS = 7\r\n")

    assert load_settings().lease_seconds == 7


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SECRET_KEY", "too-short"),
        ("DATABASE_URL", "mysql://u:hunter2@db"),
        ("LEASE_SECONDS", "six"),
    ],
)
def test_a_bad_setting_is_named_but_its_value_is_not_shown(monkeypatch, name, value):
    monkeypatch.setenv(f"RACKSPREAD_{name}", value)

    with pytest.raises(BadSettings, match=f"RACKSPREAD_{name}") as refused:
        load_settings()

    assert value not in str(refused.value)


@pytest.mark.parametrize(
    ("text", "complaint"), [("lease = 7", "lease"), ("lease_seconds =", "line 1|end of")]
)
def test_a_bad_toml_file_is_refused(tmp_path, text, complaint):
    (tmp_path / "rackspread.toml").write_text(text)

    with pytest.raises(BadSettings, match=complaint):
        load_settings()


def test_processes_that_start_together_make_one_private_token(tmp_path):
    settings = load_settings()
    assert client_token(settings) is None

    with ThreadPoolExecutor(8) as starters:
        [token] = set(starters.map(lambda _: admin_token(settings), range(8)))

    assert client_token(settings) == token
    [file] = (tmp_path / "data").iterdir()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
