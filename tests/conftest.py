import logging
import os

import pytest
from hypothesis import HealthCheck, settings

from bot.config import Config

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """No test sees the developer's settings or database. The starter pack is off by default."""
    for name in [name for name in os.environ if name.startswith("BREADBOX_") or name == "DISCORD_TOKEN"]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("BREADBOX_DATABASE", str(tmp_path / "bot.db"))
    monkeypatch.setenv("BREADBOX_STARTER", "false")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def config(request, monkeypatch):
    """Mark a test with @pytest.mark.settings(key=value) to change it."""
    for marker in request.node.iter_markers("settings"):
        for key, value in marker.kwargs.items():
            monkeypatch.setenv(f"BREADBOX_{key.upper()}", str(value))
    return Config()


@pytest.fixture(autouse=True)
def no_logged_errors(caplog):
    """Handlers log the unexpected instead of raising it. A test that expects that calls caplog.clear()."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, caplog.text
