"""Games in Discord: one a channel, each step committed before it is shown."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.game.play.answers import Answer
from bot.game.play.game import Game
from bot.game.play.lesson_dialogue import Draft, Reply
from bot.refusal import Refusal
from bot.services.knowledge.store import KnowledgeStore
from bot.services.locks import Locks
from bot.services.moderation.history import History
from bot.services.play.codec import read_board, write_board
from bot.services.play.draft_codec import read_draft, write_draft
from bot.services.play.state import Board, ChannelGame, GameGone, LessonSoFar, Mode, NotYours, Press
from bot.services.play.teaching import Teaching
from storage import games, players
from storage.database import Database
from storage.entries import NewEntry
from storage.games import DraftRow, GameRow, State, Step

# How long a finished game is kept, so that its Teach me button works.
SECONDS_TO_TEACH = 3 * 24 * 3600


class Games:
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
        self._idle = idle
        self._channels = Locks()
        # Each channel's game in progress, which spares a click its read. Only `_commit` changes it.
        self._latest: dict[int, ChannelGame] = {}

    async def current(self, channel_id: int) -> ChannelGame | None:
        async with self._channels[channel_id]:
            row = await games.playing(self._database, channel_id)
            game = row and await self._expired_if_idle(_read(row))
            return game if game and game.row.state == "playing" else None

    async def begin(self, owner: str, channel_id: int, user_id: int, mode: Mode) -> ChannelGame:
        """The user's game in this channel, new unless they have one. Nobody else may have one there."""
        if mode is Mode.ANYONE:
            await self._check_may_share(owner, user_id)
        if game := await self.current(channel_id):
            return await self._amended(game, mode=mode) if mode is Mode.ANYONE else game
        # No player has the number 0, so a user with no entries gets nobody's recent lessons.
        player = await players.player_of(self._database, owner, user_id) or 0
        play = Game.begin(await self._store.knowledge(owner), player=player)
        row = GameRow(0, owner, channel_id, None, user_id, mode, "playing", 0, 0, "")
        return await self._moved(ChannelGame(row, Board(play)), user_id)

    async def posted(self, game: ChannelGame, message_id: int) -> None:
        await self._amended(game, message_id=message_id)

    async def move(self, press: Press, version: int, answer: Answer | None) -> ChannelGame:
        """Answer, or with None go back. A press on a board that is out of date changes nothing."""
        async with self._channels[press.channel_id]:
            game = await self._pressed(press)
            row, board = game
            if row.state != "playing" or row.version != version:
                return game
            if game.mode is Mode.ANYONE:
                await self._check_may_share(row.owner, press.user_id)
            if answer is None:
                play = board.play.back()
            else:
                play = board.play.answered(await self._store.knowledge(row.owner), answer)
            return await self._moved(ChannelGame(row, replace(board, play=play)), press.user_id)

    async def reopen(self, press: Press, version: int, *, is_free: bool) -> ChannelGame:
        """Take back the answer that ended a game, with what that added to the score and the log."""
        async with self._channels[press.channel_id]:
            game = await self._pressed(press)
            row, board = game
            if row.state not in ("won", "lost") or row.version != version:
                return game
            await self._check_played(game, press.user_id)
            if row.state == "lost" and (row.entry or board.revealed):
                raise Refusal("I have been told what it was, so that game is over.")
            is_recent = row.touched_at >= self._clock() - self._idle
            if not (is_free and is_recent and await games.is_newest(self._database, row)):
                raise Refusal("It is too late to go back in that game.")
            if row.entry:
                # A moderator may have undone or erased it already.
                with suppress(Refusal):
                    await self._history.undo(row.owner, row.entry)
            *earlier, last = board.play.turns
            play = replace(board.play, turns=(*earlier, last._replace(answer=None)))
            resumed = row._replace(state="playing", version=version + 1, touched_at=self._clock(), entry=None)
            game = ChannelGame(resumed, Board(play, counts=board.counts))
            return await self._commit(game, unscored=row.state if board.counts else None)

    async def stop(self, press: Press, *, forced: bool) -> ChannelGame:
        """Only its starter may stop a game, unless forced."""
        async with self._channels[press.channel_id]:
            game = await self._find(press)
            if game.row.state != "playing":
                return game
            if not forced and press.user_id != game.row.user_id:
                raise NotYours(game)
            return await self._ended(game, "stopped")

    async def expire(self) -> list[ChannelGame]:
        """End the games that have been left idle, and return them."""
        expired = []
        for idle in await games.idle(self._database, self._clock() - self._idle):
            async with self._channels[idle.channel_id]:
                if await games.find(self._database, idle.channel_id, idle.id) == idle:
                    expired.append(await self._expired_if_idle(_read(idle)))
        return expired

    async def end(self, game: ChannelGame, state: State) -> ChannelGame:
        """End a game with no result, unless it has just ended by itself."""
        async with self._channels[game.row.channel_id]:
            game = await self._find(Press(game.row.channel_id, game.row.id, game.row.user_id))
            return await self._ended(game, state) if game.row.state == "playing" else game

    async def stop_all_of(self, user_id: int) -> list[ChannelGame]:
        rows = await games.playing_by(self._database, user_id)
        return [await self.stop(Press(row.channel_id, row.id, user_id), forced=False) for row in rows]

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
            if game.row.state != "lost" or not game.board.counts:
                raise Refusal("I can't learn from that game.")
            if (game.row.entry or game.board.revealed) and not draft.was_known:
                raise Refusal("Another player has already told me what it was.")
        return LessonSoFar(game, draft, saved.version if saved else 0)

    async def teach(self, press: Press, version: int, reply: Reply) -> LessonSoFar:
        async with self._channels[press.channel_id]:
            game, draft, current = lesson = await self.lesson(press)
            if draft.stage == "done" or version != current:
                return lesson
            row, board = game
            draft, entry = await self._teaching.next_step(row.owner, press.user_id, board.play, draft, reply)
            if draft.was_known or (draft.stage == "done" and not draft.held):
                game = ChannelGame(row, replace(board, revealed=draft.thing, differences=draft.differences))
            saved = DraftRow(press.user_id, version + 1, write_draft(draft))
            return LessonSoFar(
                await self._commit(game, press.user_id, entry, draft=saved), draft, version + 1
            )

    async def teacher_of(self, game: ChannelGame) -> int | None:
        """The user to credit, unless they have asked to be forgotten."""
        return game.board.teacher and await players.user_of(self._database, game.board.teacher)

    async def _find(self, press: Press) -> ChannelGame:
        if (game := self._latest.get(press.channel_id)) and game.row.id == press.game:
            return await self._expired_if_idle(game)
        if row := await games.find(self._database, press.channel_id, press.game):
            return await self._expired_if_idle(_read(row))
        raise GameGone

    async def _pressed(self, press: Press) -> ChannelGame:
        game = await self._find(press)
        if game.mode is Mode.SOLO and press.user_id != game.row.user_id:
            raise NotYours(game)
        return game

    async def _check_played(self, game: ChannelGame, user_id: int) -> None:
        if user_id != game.row.user_id and not await games.has_answered(self._database, game.row.id, user_id):
            raise Refusal("Only someone who played in that game can do that.")

    async def _check_may_share(self, owner: str, user_id: int) -> None:
        """A blocked user's answers must not reach the log through a game that others teach from."""
        if await self._teaching.is_blocked(owner, user_id):
            raise Refusal(
                "While you cannot teach me, you cannot answer in a game that is open to anyone. "
                "/20q play starts one of your own."
            )

    async def _amended(self, game: ChannelGame, **columns: Any) -> ChannelGame:
        """Change these columns of the game as it now stands, which a press may have moved on."""
        async with self._channels[game.row.channel_id]:
            row, board = await self._find(Press(game.row.channel_id, game.row.id, game.row.user_id))
            return await self._commit(ChannelGame(row._replace(**columns), board))

    async def _expired_if_idle(self, game: ChannelGame) -> ChannelGame:
        if game.row.state == "playing" and game.row.touched_at < self._clock() - self._idle:
            return await self._ended(game, "expired")
        return game

    async def _ended(self, game: ChannelGame, state: State) -> ChannelGame:
        return await self._commit(game._replace(row=game.row._replace(state=state)))

    async def _moved(self, game: ChannelGame, user_id: int) -> ChannelGame:
        row, board = game
        play, entry = board.play, None
        state: State = "playing" if play.pending else "won" if play.won else "lost"
        row = row._replace(state=state, version=row.version + 1, touched_at=self._clock())
        if not play.pending and await self._teaching.is_blocked(row.owner, user_id):
            board = replace(board, counts=False)
        if play.won:
            win = await self._teaching.win(row.owner, play)
            board = replace(board, differences=win.differences, teacher=win.teacher)
            entry = await self._teaching.entry_for(row.owner, user_id, win) if board.counts else None
        scored, guest = board.counts and not play.pending, None if user_id == row.user_id else user_id
        return await self._commit(ChannelGame(row, board), user_id, entry, scored=scored, guest=guest)

    async def _commit(
        self, game: ChannelGame, user_id: int = 0, entry: NewEntry | None = None, **parts: Any
    ) -> ChannelGame:
        """Save the game, the user's log entry if there is one, and these parts of a Step, all at once."""
        row = game.row._replace(play=write_board(game.board))
        step = Step(row, logged=entry is not None, **parts)
        # If the write fails or is cancelled, the next click reads what the database really has.
        self._latest.pop(row.channel_id, None)
        if entry:
            await self._store.add(row.owner, user_id, self._clock(), entry, step)
        elif game_id := await games.save(self._database, step):
            row = row._replace(id=game_id)
        else:
            raise GameGone
        game = game._replace(row=row)
        if row.state == "playing":
            self._latest[row.channel_id] = game
        return game


def _read(row: GameRow) -> ChannelGame:
    return ChannelGame(row, read_board(row.play))
