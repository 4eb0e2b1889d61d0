"""The backups that the bot makes by itself, and those that a host asks for."""

from datetime import UTC, datetime
from pathlib import Path

from bot.config import Config
from bot.refusal import Refusal
from storage import backups


def back_up_daily(config: Config, now: float) -> Path | None:
    """Make today's backup if it is due, and drop the oldest. Blocks."""
    folder = config.backup_folder or config.database.parent / "backups"
    today = folder / f"{config.database.stem}-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}.db"
    if not config.backups or today.exists():
        return None
    folder.mkdir(parents=True, exist_ok=True)
    backups.clear_unfinished(folder)
    backups.back_up(config.database, today)
    for old in sorted(folder.glob(f"{config.database.stem}-????-??-??.db"))[: -config.backups]:
        old.unlink()
    return today


def back_up(config: Config, target: Path) -> None:
    if not config.database.exists():
        raise Refusal(f"There is no database at {config.database} to back up.")
    if target.exists():
        raise Refusal(f"{target} exists already. Choose another name, or delete it first.")
    if not target.parent.is_dir():
        raise Refusal(f"There is no folder {target.parent}.")
    backups.back_up(config.database, target)


def restore(config: Config, backup: Path, now: float) -> Path | None:
    """Returns where the database that was there has been moved."""
    if backup.resolve() == config.database:
        raise Refusal("That is the database itself, not a backup.")
    set_aside = config.database.with_suffix(
        f".replaced-{datetime.fromtimestamp(now, UTC):%Y%m%d-%H%M%S-%f}.db"
    )
    return set_aside if backups.restore(backup, config.database, set_aside.name) else None
