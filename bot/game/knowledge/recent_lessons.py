"""What each player has just taught. They will try it out, so it gets a larger prior in their games only."""

from collections.abc import Iterator

from bot.game.guessing import tuning
from bot.game.guessing.belief import RecentLesson
from bot.game.knowledge.catalogue import Catalogue
from bot.game.knowledge.changes import Split
from bot.game.tree.tree import NONE


class RecentLessons:
    def __init__(self) -> None:
        # By player: their last few entries, newest first, with None for one that is not a lesson.
        self._entries: dict[int | None, list[Split | None]] = {}

    def note(self, player: int | None, lesson: Split | None) -> None:
        entries = self._entries.pop(player, [])
        if lesson and entries and (last := entries[0]) and last.thing == lesson.thing:
            # A further question about the same thing.
            entries[0] = lesson._replace(answers={**last.answers, **lesson.answers})
        else:
            entries = [lesson, *entries][: tuning.RECENT_ENTRIES]
        if any(entries):
            self._entries[player] = entries

    def of(self, player: int | None, things: Catalogue, questions: Catalogue) -> Iterator[RecentLesson]:
        for age, lesson in enumerate(self._entries.get(player, ())):
            if lesson and (thing := things.at(lesson.thing)) not in (NONE, *things.hidden):
                yield RecentLesson(
                    thing, {questions.at(ref): share > 0.5 for ref, share in lesson.answers.items()}, age
                )
