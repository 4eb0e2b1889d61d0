"""How much a file of knowledge may hold. Exports keep to the same limits, so that each can be imported."""

from bot.refusal import Refusal

MIB = 1 << 20
# Each is well above a tree of 100,000 things with 40 answers each, and bounds the memory of an import.
MAX_BYTES = 128 * MIB
# Tables and Q:/A: trees take several times more memory a byte than JSON does.
MAX_TEXT_BYTES = 48 * MIB
MAX_THINGS = 250_000
MAX_QUESTIONS = 250_000
MAX_ANSWERS = 10_000_000


def check_counts(things: int = 0, questions: int = 0, answers: int = 0) -> None:
    for count, limit, what in (
        (things, MAX_THINGS, "things"),
        (questions, MAX_QUESTIONS, "questions"),
        (answers, MAX_ANSWERS, "answers"),
    ):
        if count > limit:
            raise Refusal(f"That is over {limit:,} {what}, the most that one file may hold.")


def check_size(size: int, limit: int, what: str, advice: str = "") -> None:
    if size > limit:
        raise Refusal(f"{what} may be at most {limit // MIB} MiB, and this one is larger. {advice}".strip())
