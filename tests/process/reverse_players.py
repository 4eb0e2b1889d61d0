"""A player of the reverse game and the daily puzzle, who notes all that the bot has acknowledged."""

import asyncio
import json
import random

from tests.process.members import Member


class ReversePlayer(Member):
    """Plays in a channel of their own. After each try at the daily puzzle they become a new user."""

    def __init__(self, discord, world, server=0, *, seed=0, pause=0.02):
        super().__init__(discord, server)
        self.world, self.pause, self.rng = world, pause, random.Random(seed)
        # By the id of each game: how many turns the bot has shown, and whether it has shown the end.
        self.turns, self.ended = {}, set()

    async def play(self):
        """One game to its end. After a kill, the same commands find the game again."""
        is_daily = self.rng.random() < 0.5
        board = await self.slash("20q daily" if is_daily else "20q reverse")
        while "Guess" in board.buttons:
            game = int(board.buttons["Guess"].split(":")[1])
            await asyncio.sleep(self.rng.expovariate(1 / self.pause))
            if self.rng.random() < 0.3 or "make it a guess" in board.text:
                shown = await self.fill_in(board, "Guess", text=self.rng.choice(self.world.things))
            else:
                shown = await self.fill_in(board, "Ask", text=self.rng.choice(self.world.questions))
            if "It was " in shown.text:
                self.ended.add(game)
                board = shown
            elif "Guess" in shown.buttons:
                left = shown.text.rpartition("-# ")[2].split()[0]
                self.turns[game], board = 20 - (1 if left == "One" else int(left)), shown
        if is_daily:
            self.user_id = Member(self.discord).user_id
            self.channel_id = self.user_id


def reverse_losses(host, players):
    """What these players were shown that the database lacks, and any result that is not whole."""
    rows = host.query("SELECT id, state, moves FROM reverse_games")
    states = {game: state for game, state, _ in rows}
    moves = {game: len(json.loads(listed)) for game, _, listed in rows}
    lost = [
        f"turn {turns} of reverse game {game}"
        for player in players
        for game, turns in player.turns.items()
        if moves.get(game, 0) < turns
    ]
    ended = (game for player in players for game in player.ended)
    lost += [f"the end of reverse game {game}" for game in ended if states.get(game, "playing") == "playing"]
    results = """SELECT owner, user_id, day FROM reverse_games
                 WHERE day NOT NULL AND state IN ('solved', 'lost')
                 EXCEPT SELECT owner, user_id, day FROM daily_results"""
    lost += [f"the daily result of {row}" for row in host.query(results)]
    secrets = """SELECT owner, day FROM reverse_games WHERE day NOT NULL
                 GROUP BY 1, 2 HAVING min(thing) != max(thing)"""
    return lost + [f"the one daily secret of {row}" for row in host.query(secrets)]
