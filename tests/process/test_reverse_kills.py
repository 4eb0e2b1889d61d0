import asyncio
import signal

from tests.process.host import until
from tests.process.members import Member
from tests.process.players import World, import_file
from tests.process.reverse_players import ReversePlayer, reverse_losses

KILLS, TURNS_BETWEEN = 2, 60


async def keep_playing(player):
    while True:
        await player.play()


async def test_a_kill_loses_no_turn_and_no_daily_result(host):
    world = World.made_up(30, 30)
    await host.start()
    await import_file(Member(host.discord, moderator=True), "w.csv", world.table())
    players = [ReversePlayer(host.discord, world, seed=seed) for seed in range(6)]
    for kill in range(1, KILLS + 1):
        tasks = [asyncio.create_task(keep_playing(player)) for player in players]
        await until(lambda due=kill * TURNS_BETWEEN: sum(sum(each.turns.values()) for each in players) >= due)
        await host.stop(signal.SIGKILL)
        await asyncio.sleep(0.05)
        assert [task.exception() for task in tasks if not task.cancel()] == []
        assert reverse_losses(host, players) == [] and host.is_sound()
        await host.start()
    await asyncio.gather(*(player.play() for player in players))
    assert reverse_losses(host, players) == []
    assert host.query("SELECT count(*) > 0 FROM daily_results") == [(1,)]
    assert "Traceback" not in host.log
