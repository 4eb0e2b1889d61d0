"""Games in Discord: one a channel, each step committed before it is shown."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.game.play.game import ANYTHING, Game
from bot.game.play.lesson_dialogue import Draft, Reply
from bot.refusal import Refusal
from bot.services.knowledge.store import KnowledgeStore
from bot.services.moderation.history import History
from bot.services.play.draft_codec import read_draft, write_draft
from bot.services.play.game_store import GameStore, read_game
from bot.services.play.state import Board, ChannelGame, Choice, LessonSoFar, Mode, NotYours, Press
from bot.services.play.teaching import Teaching
from bot.services.play.votes import WINDOW_SECONDS, outcome_of_guess, outcome_of_question
from storage import games, players
from storage.database import Database
from storage.games import Ballot, DraftRow, GameRow, State

# How long a finished game is kept, so that its Teach me button works.
SECONDS_TO_TEACH = 3 * 24 * 3600


class Games:
    """A press names the version of the game that it was drawn for. If that is old, nothing changes."""

    def __init__(
        self,
        database: Database,
        store: KnowledgeStore,
        teaching: Teaching,
        history: History,
        clock: Callable[[], float],
        idle: float,
    ) -> None:
        self._database = database
        self._store = store
        self._teaching = teaching
        self._history = history
        self._clock = clock
        self._games = GameStore(database, store, clock, idle)

    async def current(self, channel_id: int) -> ChannelGame | None:
        async with self._games.locks[channel_id]:
            return await self._games.playing(channel_id)

    async def begin(
        self, owner: str, channel_id: int, user_id: int, mode: Mode, theme: str = ANYTHING
    ) -> ChannelGame:
        """The user's game in this channel, new unless they have one. Nobody else may have one there."""
        if mode is not Mode.SOLO:
            await self._check_may_share(owner, user_id)
        async with self._games.locks[channel_id]:
            if not (game := await self._games.playing(channel_id)):
                # No player has the number 0, so a user with no entries gets nobody's recent lessons.
                play = Game(player=await players.player_of(self._database, owner, user_id) or 0)
                row = GameRow(0, owner, channel_id, None, user_id, mode, "playing", 0, 0, "")
                return await self._themed(ChannelGame(row, Board(play)), theme)
            if mode in (Mode.SOLO, game.mode) and theme in (ANYTHING, game.board.play.theme):
                return game
            game = game._replace(row=game.row._replace(mode=mode or game.mode))
            return await self._themed(game, game.board.play.theme if theme == ANYTHING else theme)

    async def posted(self, game: ChannelGame, message_id: int) -> None:
        async with self._games.locks[game.row.channel_id]:
            row, board = await self._games.find(game.row.channel_id, game.row.id)
            await self._games.commit(ChannelGame(row._replace(message_id=message_id), board))

    async def set_theme(self, press: Press, version: int, theme: str) -> ChannelGame:
        async with self._games.locks[press.channel_id]:
            game = await self._pressed(press)
            if not game.is_at(version):
                return game
            _check_started(game, press.user_id, "pick its theme")
            return await self._themed(game, theme)

    async def answer(self, press: Press, version: int, choice: Choice) -> ChannelGame:
        """In a vote, this casts or changes the user's vote, and the first one opens the window."""
        async with self._games.locks[press.channel_id]:
            row, board = game = await self._pressed(press)
            if not game.is_at(version):
                return game
            if game.mode is not Mode.SOLO:
                await self._check_may_share(row.owner, press.user_id)
            if game.mode is not Mode.VOTE:
                return await self._answered(game, press.user_id, choice)
            now = self._clock()
            row = row._replace(touched_at=now, closes_at=row.closes_at or now + WINDOW_SECONDS)
            ballot = Ballot(press.user_id, version, choice.name)
            return await self._games.commit(ChannelGame(row, board), guest=press.user_id, ballot=ballot)

    async def ballots(self, game: ChannelGame) -> dict[int, Choice]:
        """The votes on the pending turn, by user."""
        found = await games.ballots(self._database, game.row) if game.row.closes_at else []
        return {ballot.user_id: Choice[ballot.choice] for ballot in found}

    async def counted(self, channel_id: int, game_id: int) -> ChannelGame:
        """The game as it stands, having moved on by its votes if their window has closed."""
        async with self._games.locks[channel_id]:
            row, board = game = await self._games.find(channel_id, game_id)
            if not row.closes_at or self._clock() < row.closes_at:
                return game
            if not (ballots := await self.ballots(game)):
                # Every voter has asked to be forgotten.
                return await self._moved(game, row.user_id)
            is_guess = board.play.turns[-1].is_guess
            choice = outcome_of_guess(ballots, row.user_id) if is_guess else outcome_of_question(ballots)
            return await self._answered(game, row.user_id, choice, tuple(Counter(ballots.values()).items()))

    async def voting(self) -> list[ChannelGame]:
        """The games whose votes are yet to be counted."""
        return list(map(read_game, await games.voting(self._database)))

    async def back(self, press: Press, version: int) -> ChannelGame:
        """Take back the last answer, or the press of Keep going."""
        async with self._games.locks[press.channel_id]:
            row, board = game = await self._pressed(press)
            if not game.is_at(version):
                return game
            await self._check_may_go_back(game, press.user_id)
            play = board.play
            if play.is_extended and len(play.turns) == board.lost_at + 1:
                play = replace(play, turns=play.turns[:-1], is_extended=False)
                lost = row._replace(state="lost", version=version + 1, closes_at=None)
                return await self._games.commit(ChannelGame(lost, replace(board, play=play, last_vote=())))
            board = replace(board, play=play.back(), last_vote=())
            return await self._moved(ChannelGame(row, board), press.user_id)

    async def reopen(self, press: Press, version: int, *, is_free: bool) -> ChannelGame:
        """Take back the answer that ended a game, with what that added to the score and the log."""
        async with self._games.locks[press.channel_id]:
            row, board = game = await self._pressed(press)
            if row.state not in ("won", "lost") or row.version != version:
                return game
            await self._check_may_resume(game, press.user_id)
            await self._check_may_go_back(game, press.user_id)
            if not is_free or self._games.is_idle(game) or not await games.is_newest(self._database, row):
                raise Refusal("It is too late to go back in that game.")
            if row.entry:
                await self._history.take_back(row.owner, row.entry)
            *earlier, last = board.play.turns
            play = replace(board.play, turns=(*earlier, last._replace(answer=None, close=False)))
            return await self._resumed(game, play, unscored=game.result)

    async def keep_going(self, press: Press, version: int, *, is_free: bool) -> ChannelGame:
        """Let the bot go on after it has lost. The score keeps that loss, whatever follows."""
        async with self._games.locks[press.channel_id]:
            row, board = game = await self._pressed(press)
            if row.state != "lost" or row.version != version or board.play.is_extended:
                return game
            await self._check_may_resume(game, press.user_id)
            if not is_free:
                raise Refusal("Another game has begun here. Press Keep going again once it has ended.")
            play = board.play.kept_going(await self._store.knowledge(row.owner))
            if not play.pending:
                raise Refusal("I have nothing left to try.")
            return await self._resumed(game, play)

    async def stop(self, press: Press, *, forced: bool) -> ChannelGame:
        """Only its starter may stop a game, unless forced."""
        async with self._games.locks[press.channel_id]:
            game = await self._games.find(press.channel_id, press.game)
            if game.row.state != "playing":
                return game
            if not forced:
                _check_started(game, press.user_id, "stop it")
            return await self._games.end(game, "stopped")

    async def end(self, game: ChannelGame, state: State) -> ChannelGame:
        """End a game with no result, unless it has just ended by itself."""
        async with self._games.locks[game.row.channel_id]:
            game = await self._games.find(game.row.channel_id, game.row.id)
            return await self._games.end(game, state) if game.row.state == "playing" else game

    async def expire(self) -> list[ChannelGame]:
        return await self._games.expire()

    async def stop_all_of(self, user_id: int) -> list[ChannelGame]:
        rows = await games.playing_by(self._database, user_id)
        return [await self.end(read_game(row), "stopped") for row in rows]

    async def purge(self) -> None:
        await games.purge(self._database, self._clock() - SECONDS_TO_TEACH)

    async def lesson(self, press: Press) -> LessonSoFar:
        """The presser's lesson on a lost game. A game has one result, given by the first who commits one."""
        game = await self._pressed(press)
        await self._check_played(game, press.user_id)
        saved = await games.draft(self._database, press.game, press.user_id)
        draft = read_draft(saved.draft) if saved else Draft()
        if draft.stage != "done":
            await self._teaching.check_may_teach(game.row.owner, press.user_id)
            if not game.is_lost or not game.board.counts:
                raise Refusal("I can't learn from that game.")
            if (game.row.entry or game.board.revealed) and not draft.was_known:
                raise Refusal("Another player has already told me what it was.")
        return LessonSoFar(game, draft, saved.version if saved else 0)

    async def teach(self, press: Press, version: int, reply: Reply) -> LessonSoFar:
        async with self._games.locks[press.channel_id]:
            game, draft, current = lesson = await self.lesson(press)
            if draft.stage == "done" or version != current:
                return lesson
            row, board = game
            draft, entry = await self._teaching.next_step(row.owner, press.user_id, board.play, draft, reply)
            if draft.was_known or (draft.stage == "done" and not draft.held):
                game = ChannelGame(row, replace(board, revealed=draft.thing, differences=draft.differences))
            saved = DraftRow(press.user_id, version + 1, write_draft(draft))
            game = await self._games.commit(game, press.user_id, entry, draft=saved)
            return LessonSoFar(game, draft, version + 1)

    async def teacher_of(self, game: ChannelGame) -> int | None:
        """The user to credit, unless they have asked to be forgotten."""
        return game.board.teacher and await players.user_of(self._database, game.board.teacher)

    async def _pressed(self, press: Press) -> ChannelGame:
        game = await self._games.find(press.channel_id, press.game)
        if game.mode is Mode.SOLO and press.user_id != game.row.user_id:
            raise NotYours(game)
        return game

    async def _check_played(self, game: ChannelGame, user_id: int) -> None:
        if user_id != game.row.user_id and not await games.has_answered(self._database, game.row.id, user_id):
            raise Refusal("Only someone who played in that game can do that.")

    async def _check_may_resume(self, game: ChannelGame, user_id: int) -> None:
        await self._check_played(game, user_id)
        if game.row.state == "lost" and (game.row.entry or game.board.revealed):
            raise Refusal("I have been told what it was, so that game is over.")

    async def _check_may_go_back(self, game: ChannelGame, user_id: int) -> None:
        if game.mode is Mode.VOTE:
            _check_started(game, user_id, "take back a vote's answer")
        if game.mode is not Mode.SOLO:
            await self._check_may_share(game.row.owner, user_id)

    async def _check_may_share(self, owner: str, user_id: int) -> None:
        """A blocked user's answers must not reach the log through a game that others teach from."""
        if await self._teaching.is_blocked(owner, user_id):
            raise Refusal(
                "While you cannot teach me, you cannot answer in a game that is open to anyone. "
                "/20q play starts one of your own."
            )

    async def _themed(self, game: ChannelGame, theme: str) -> ChannelGame:
        """Answers that have been given stay. With none, the theme also picks the first question."""
        row, board = game
        play = replace(board.play, theme=theme)
        if len(play.turns) <= 1 and not play.is_extended:
            play = Game.begin(await self._store.knowledge(row.owner), theme, play.player)
        return await self._moved(ChannelGame(row, replace(board, play=play)), row.user_id)

    async def _answered(
        self, game: ChannelGame, user_id: int, choice: Choice, votes: tuple[tuple[Choice, int], ...] = ()
    ) -> ChannelGame:
        row, board = game
        knowledge = await self._store.knowledge(row.owner)
        play = board.play.answered(knowledge, choice.answer, close=choice is Choice.CLOSE)
        return await self._moved(ChannelGame(row, replace(board, play=play, last_vote=votes)), user_id)

    async def _resumed(self, game: ChannelGame, play: Game, **parts: Any) -> ChannelGame:
        row, board = game
        row = row._replace(state="playing", version=row.version + 1, touched_at=self._clock(), entry=None)
        board = Board(play, counts=board.counts, lost_at=board.lost_at if play.is_extended else 0)
        return await self._games.commit(ChannelGame(row, board), resumed=True, **parts)

    async def _moved(self, game: ChannelGame, user_id: int) -> ChannelGame:
        row, board = game
        play, entry = board.play, None
        state: State = "playing" if play.pending else "won" if play.won else "lost"
        row = row._replace(state=state, version=row.version + 1, touched_at=self._clock(), closes_at=None)
        if not play.pending and await self._teaching.is_blocked(row.owner, user_id):
            board = replace(board, counts=False)
        if state == "lost" and not play.is_extended:
            can_go_on = play.kept_going(await self._store.knowledge(row.owner)).pending
            board = replace(board, lost_at=len(play.turns) if can_go_on else 0)
        if play.won:
            win = await self._teaching.win(row.owner, play)
            board = replace(board, differences=win.differences, teacher=win.teacher)
            entry = await self._teaching.entry_for(row.owner, user_id, win) if board.counts else None
            if entry and not play.won_in_time:
                # Letting the bot go on must not cost the player their place among those who stumped it.
                entry = entry._replace(kind="loss")
        game = ChannelGame(row, board)
        guest = None if user_id == row.user_id else user_id
        return await self._games.commit(game, user_id, entry, scored=game.result, guest=guest)


def _check_started(game: ChannelGame, user_id: int, action: str) -> None:
    if user_id != game.row.user_id:
        raise Refusal(f"Only the player who started this game can {action}.")
