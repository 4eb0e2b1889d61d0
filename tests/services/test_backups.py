import pytest

from bot.services.backups import back_up_daily

DAY = 24 * 3600


@pytest.mark.settings(backups=2)
async def test_one_backup_is_made_a_day_and_a_few_are_kept(app, config):
    made = [back_up_daily(config, now) for now in (0, 60, DAY, 2 * DAY)]
    assert made[1] is None
    assert sorted(made[0].parent.iterdir()) == made[2:]


@pytest.mark.settings(backups=0)
async def test_backups_can_be_turned_off(app, config):
    assert back_up_daily(config, 0) is None
