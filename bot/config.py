"""Settings, from a TOML file and the environment."""

import os
import tomllib
from pathlib import Path
from typing import Literal

import platformdirs
from pydantic import AliasChoices, Field, HttpUrl, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from bot.refusal import Refusal

DEFAULT_FILE = Path("config.toml")


class Config(BaseSettings):
    """config.example.toml explains each key."""

    model_config = SettingsConfigDict(
        env_prefix="BREADBOX_", env_ignore_empty=True, hide_input_in_errors=True, frozen=True
    )

    token: SecretStr | None = Field(
        None, validation_alias=AliasChoices("DISCORD_TOKEN", "BREADBOX_TOKEN"), repr=False
    )
    database: Path = Field(default_factory=lambda: platformdirs.user_data_path("breadbox") / "breadbox.db")
    starter: bool = True
    shared_by: int | None = Field(None, gt=0, lt=2**63)
    idle_minutes: int = Field(10, ge=1, le=1440)
    lessons_per_hour: int = Field(20, ge=1)
    backups: int = Field(7, ge=0)
    backup_folder: Path | None = None
    privacy_url: HttpUrl | None = None
    contact: str = Field("", max_length=200)
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @field_validator("database", "backup_folder")
    @classmethod
    def _full_path(cls, path: Path | None) -> Path | None:
        return path and path.expanduser().resolve()

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: object) -> str:
        return str(level).lower()

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings


def load_config(file: Path | None = None) -> Config:
    """With no file named, config.toml is read if it is there. No message quotes a value."""
    path = file or DEFAULT_FILE
    # Unlike Path.exists, this is False in a folder that the user may not enter, as after `sudo -u`.
    is_there = os.access(path, os.F_OK)
    try:
        written = tomllib.loads(path.read_text("utf-8-sig")) if file or is_there else {}
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Refusal(f"{path} must be saved as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"{path} is not valid TOML: {error}.") from None
    if unknown := [key for key in written if key not in Config.model_fields]:
        raise Refusal(f"{path} has no setting {unknown[0]!r}. There are: {', '.join(Config.model_fields)}.")
    if "token" in written:
        written["BREADBOX_TOKEN"] = written.pop("token")
    for key in ("database", "backup_folder"):
        if isinstance(written.get(key), str):
            written[key] = path.parent / Path(written[key]).expanduser()
    try:
        return Config(**written)
    except ValidationError as error:
        faults = (f"The setting {fault['loc'][0]} is wrong: {fault['msg']}." for fault in error.errors())
        raise Refusal(" ".join(faults)) from None
