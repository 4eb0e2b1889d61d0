"""What the bot says when a game ends, in Discord and the terminal alike."""

from zlib import crc32

from bot.game.play.game import Game

# A win within this many turns is a quick one.
_QUICK_TURNS = 12

QUICK_WIN = (
    "And I was only warming up.",
    "Next time, think quieter.",
    "I had so many good questions left.",
    "Pick something stranger. I dare you.",
    "I'd call it luck, but it wasn't.",
    "That one practically waved at me.",
)
WIN = (
    "Not bad for a breadbox.",
    "I knew it. Well, eventually.",
    "Good pick. You made me work.",
    "I just followed the crumbs.",
    "Your answers gave you away.",
    "I'll try not to be smug about it.",
    "That felt good. Another?",
    "Best thing since sliced bread, me.",
)
NARROW_WIN = (
    "Phew. That was my last chance.",
    "Never in doubt. Please don't scroll up.",
    "You very nearly had me.",
    "Saved by the last guess.",
    "I was keeping that one for the drama.",
)
LATE_WIN = (
    "Late, but I can sleep now.",
    "The point is yours. Thanks for the extra time.",
    "Better late than never.",
    "That would have bothered me all day.",
    "Of course. It's obvious now.",
)
LOSS = (
    "I'm toast.",
    "Well played. I have no idea.",
    "It's on the tip of my tongue.",
    "Enjoy it. I learn fast.",
    "I'm going to kick myself, aren't I?",
    "All those questions, and only crumbs.",
    "Fine. You're good at this.",
    "I blame the questions. Which I chose.",
)
LATE_LOSS = (
    "Even extra time couldn't save me.",
    "Beaten twice in one game.",
    "Now I really have to know.",
    "I have run out of excuses.",
)
NOTHING_KNOWN = ("I don't know anything yet, so that was easy.",)


def remark(game: Game, seed: int = 0) -> str:
    """The same game and seed give the same words, so that a board does not change when it is redrawn."""
    remarks = _fitting(game)
    return remarks[(crc32(" ".join(turn.ref for turn in game.turns).encode()) + seed) % len(remarks)]


def _fitting(game: Game) -> tuple[str, ...]:
    if not game.turns:
        return NOTHING_KNOWN
    if game.is_extended:
        return LATE_WIN if game.won else LATE_LOSS
    if not game.won:
        return LOSS
    if len(game.turns) == game.limits.turns or sum(t.is_guess for t in game.turns) == game.limits.guesses:
        return NARROW_WIN
    return QUICK_WIN if len(game.turns) <= _QUICK_TURNS else WIN
