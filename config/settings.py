"""Settings: the environment first, then `.env`, then a TOML file."""

import os
import re
import tomllib
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import DirectoryPath, Field, FilePath, SecretStr, ValidationError, field_validator
from pydantic_settings import (
    BaseSettings,
    InitSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
    SettingsError,
)

PREFIX = "RACKSPREAD_"
MEMORY_BROKER = "memory://"

Secret = Annotated[SecretStr, Field(min_length=16)]
Seconds = Annotated[float, Field(gt=0, le=1e9)]
Period = Annotated[float, Field(ge=0, le=1e9)]


class BadSettings(Exception):
    """The process cannot start as it is configured."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
    )

    data_dir: Path = Field(default_factory=lambda: user_data_path("rackspread"))
    database_url: SecretStr | None = None
    database_connections: int = Field(default=10, ge=2)
    broker_url: SecretStr | None = None
    broker_ca_file: FilePath | None = None
    broker_cert_file: FilePath | None = None
    broker_key_file: FilePath | None = None
    tls_cert_file: FilePath | None = None
    tls_key_file: FilePath | None = None
    flower_password: Secret | None = None
    admin_token: Secret | None = None
    secret_key: Secret | None = None
    old_secret_key: Secret | None = None

    boot_port: int | None = Field(default=None, ge=1, le=65_535)
    boot_host: str = "127.0.0.1"
    boot_url: str | None = None
    boot_files: DirectoryPath | None = None

    url: str = "http://127.0.0.1:8480"
    token: SecretStr | None = None
    ca_file: FilePath | None = None

    lease_seconds: float = Field(default=6, ge=1, le=3600)
    max_attempts: int = Field(default=5, ge=1)
    retry_seconds: Seconds = 1
    power_timeout_seconds: Seconds = 180
    bmc_request_seconds: Seconds = 30
    login_backoff_seconds: Seconds = 900
    disruption_wait_seconds: Seconds = 1800
    solver_seconds: Seconds = 10
    unscoped_extra_specs: Literal["match", "ignore", "refuse"] = "match"

    power_audit_seconds: Period = 60
    health_audit_seconds: Period = 300
    label_audit_seconds: Period = 300
    reconcile_seconds: Period = 10
    housekeeping_seconds: Period = 60
    headroom_keys: str = ""
    headroom_seconds: Period = 300
    power_drift: Literal["restore", "record"] = "restore"
    drift_restores: int = Field(default=3, ge=0)
    remediate_after_seconds: Period = 300
    remediate_max_failed_percent: float = Field(default=30, ge=0, le=100)
    retention_days: Seconds = 30
    change_log_days: Seconds = 365

    expanders: str = "priority,least-waste,most-machines,least-nodes"
    node_group_backoff_seconds: Seconds = 300
    auto_provision: bool = False
    auto_provision_max_groups: int = Field(default=15, ge=1)
    auto_provision_idle_seconds: Period = 600
    auto_provision_timeout_seconds: Seconds = 900
    node_group_processor: str | None = None
    node_group_manager: str | None = None

    log_level: Literal["debug", "info", "warning", "error"] = "info"
    log_format: Literal["text", "json"] = "text"

    @field_validator("data_dir")
    @classmethod
    def _data_dir(cls, path: Path) -> Path:
        return path.expanduser()

    @field_validator("database_url")
    @classmethod
    def _database_url(cls, url: SecretStr | None) -> SecretStr | None:
        return _with_scheme(url, "postgresql", "postgres", "postgresql+psycopg", "sqlite")

    @field_validator("broker_url")
    @classmethod
    def _broker_url(cls, url: SecretStr | None) -> SecretStr | None:
        return _with_scheme(url, "amqp", "amqps", "memory")

    @field_validator("boot_url")
    @classmethod
    def _boot_url(cls, url: str | None) -> str | None:
        if url and not re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w.~/-]*)?", url, re.ASCII):
            raise ValueError("must be a URL such as http://boot.example.com:8481")
        return url and url.rstrip("/")

    @field_validator("log_level", mode="before")
    @classmethod
    def _log_level(cls, level: object) -> object:
        return level.lower() if isinstance(level, str) else level

    @property
    def watched_keys(self) -> list[str]:
        """The labels whose headroom is audited."""
        return [key for part in self.headroom_keys.split(",") if (key := part.strip())]

    @property
    def database(self) -> str:
        if self.database_url:
            return self.database_url.get_secret_value()
        return f"sqlite:///{self.data_dir / 'rackspread.db'}"

    @property
    def broker(self) -> str:
        return (
            self.broker_url.get_secret_value() if self.broker_url else f"{MEMORY_BROKER}localhost"
        )

    @property
    def broker_is_embedded(self) -> bool:
        return self.broker.startswith(MEMORY_BROKER)

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, env_settings, dotenv_settings, _toml_source(settings_cls)


def load_settings() -> Settings:
    """Raises BadSettings, naming the setting but not its value, which may be secret."""
    try:
        return Settings()
    except ValidationError as error:
        lines = (
            f"{PREFIX}{str(found['loc'][0]).upper()}: {found['msg'].removeprefix('Value error, ')}"
            for found in error.errors()
        )
        raise BadSettings("\n".join(lines)) from None
    except (SettingsError, OSError, UnicodeError) as error:
        raise BadSettings(f"cannot read the settings: {error}") from None


def _toml_source(settings: type[BaseSettings]) -> InitSettingsSource:
    named = os.environ.get(f"{PREFIX}CONFIG")
    path = Path(named or "rackspread.toml")
    if named and not path.is_file():
        raise BadSettings(f"{PREFIX}CONFIG: there is no file {named}")
    try:
        given = tomllib.loads(path.read_text("utf-8-sig")) if path.is_file() else {}
    except (tomllib.TOMLDecodeError, UnicodeError) as error:
        raise BadSettings(f"{path}: {error}") from None
    values = {name.upper().removeprefix(PREFIX).lower(): value for name, value in given.items()}
    if unknown := sorted(set(values) - set(settings.model_fields)):
        raise BadSettings(f"{path}: there is no setting {unknown[0]}")
    return InitSettingsSource(settings, values)


def _with_scheme(url: SecretStr | None, *schemes: str) -> SecretStr | None:
    if url and not url.get_secret_value().startswith(tuple(f"{name}://" for name in schemes)):
        raise ValueError(f"must start with {schemes[0]}://")
    return url
