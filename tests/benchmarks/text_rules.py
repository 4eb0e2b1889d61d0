"""How fast the text rules are, and what they make of a list of names.

    python tests/benchmarks/text_rules.py NAMES.txt [--show] [--rude]

The file holds one name or word a line. --show lists the lines that are taken for rude.
With --rude the lines are all rude, and it gives the share that is caught in each disguise.
"""

import argparse
import random
import string
import time
from pathlib import Path

from bot.text.fuzzy import matching, similar_question, similar_thing
from bot.text.keys import question_key, thing_key
from bot.text.screening import has_link, is_rude


def milliseconds(rule, texts):
    start = time.process_time()
    for text in texts:
        rule(text)
    return (time.process_time() - start) * 1000


def mistyped(word, rng):
    """The word with one letter dropped, added, changed or swapped."""
    at, letter = rng.randrange(len(word) - 1), rng.choice(string.ascii_lowercase)
    first, second = word[at : at + 2]
    slip = rng.choice([first, first + letter + second, first + letter, second + first])
    return word[:at] + slip + word[at + 2 :]


def in_letters(alphabet):
    """A disguise that writes a to z with these 26 letters."""
    table = str.maketrans(string.ascii_lowercase, alphabet)
    return lambda word, rng: word.translate(table)


def from_code_point(first):
    return in_letters("".join(chr(first + letter) for letter in range(26)))


def with_one_swapped(letters, others):
    def disguise(word, rng):
        at = rng.choice([at for at, letter in enumerate(word) if letter in letters] or [0])
        return word[:at] + word[at].translate(str.maketrans(letters, others)) + word[at + 1 :]

    return disguise


def with_inside(gap):
    def disguise(word, rng):
        at = rng.randrange(1, len(word))
        return word[:at] + (gap or word[at - 1] * 3) + word[at:]

    return disguise


DISGUISES = {
    "small capitals": in_letters("ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘǫʀꜱᴛᴜᴠᴡxʏᴢ"),
    "boxed": from_code_point(0x1F170),
    "flags": from_code_point(0x1F1E6),
    "bold script": from_code_point(0x1D4EA),
    "a Cyrillic letter": with_one_swapped("aceiopsxyk", "асеіорѕхук"),
    "a Greek letter": with_one_swapped("aiopuvkt", "αιορυνκτ"),
    "an accent": with_one_swapped("aeioun", "äéïøüñ"),
    "a digit": with_one_swapped("aeiost", "431057"),
    "a space": with_inside(" "),
    "a hyphen": with_inside("-"),
    "an emoji": with_inside("🔥"),
    "a stretched letter": with_inside(""),
    "all spaced": lambda word, rng: " ".join(word),
    "a slip": mistyped,
}


def report_disguises(lines, rng):
    caught = [line.lower() for line in lines if is_rude(line)]
    print(f"{len(caught):,} of {len(lines):,} lines are caught as they stand. Of those, in disguise:")
    for name, disguise in DISGUISES.items():
        print(f"{name}: {sum(is_rude(disguise(line, rng)) for line in caught) / len(caught):.1%}")


def report_quality(lines, rng, show):
    rude = [line for line in lines if is_rude(line)]
    print(f"{len(lines):,} lines: {len(rude)} rude, {sum(map(has_link, lines))} with a link")
    if show:
        print(*rude, sep="\n")
    keys = sorted({key for key in map(thing_key, lines) if len(key) > 2})
    keys = rng.sample(keys, min(len(keys), 1000))
    slips = [(slip, key) for key in keys if (slip := mistyped(key, rng)) not in keys]
    found = sum(similar_thing(slip, keys) == key for slip, key in slips)
    strangers = sum(similar_thing(key, keys) is not None for key in keys)
    print(f"Among {len(keys):,} names, {found / len(slips):.0%} of slips are offered the right one,")
    print(f"and {strangers / len(keys):.0%} of correct names are offered another")


def report_speed(lines, rng):
    names = [f"a {rng.choice(lines)} {rng.choice(lines)}" for _ in range(100_000)]
    for rule in (thing_key, question_key, has_link, is_rude):
        print(f"{rule.__name__}: {milliseconds(rule, names):.0f} ms for 100,000 names")
    things = [thing_key(name) for name in names[:10_000]]
    questions = [f"doesithave{key}" for key in things]
    for similar, keys in ((similar_thing, things), (similar_question, questions)):
        slips = [mistyped(key, rng) for key in keys[:50]]
        spent = milliseconds(lambda slip, similar=similar, keys=keys: similar(slip, keys), slips)
        print(f"{similar.__name__}: {spent / len(slips):.1f} ms among 10,000 keys")
    typed = [mistyped(name, rng)[2 : rng.randint(3, 14)] for name in names[:20]]
    spent = milliseconds(lambda text: matching(text, names, 25), typed)
    print(f"matching: {spent / len(typed):.0f} ms among 100,000 names")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", type=Path)
    parser.add_argument("--show", action="store_true")
    parser.add_argument("--rude", action="store_true")
    arguments = parser.parse_args()
    lines = sorted(set(arguments.names.read_text(encoding="utf-8", errors="replace").splitlines()))
    rng = random.Random(0)
    if arguments.rude:
        report_disguises(lines, rng)
        return
    report_quality(lines, rng, arguments.show)
    report_speed(lines, rng)


if __name__ == "__main__":
    main()
