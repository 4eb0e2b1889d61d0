"""A message's text. All of it goes in the content, as a user who has turned embeds off sees nothing else."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from bot.chat.kit.escape import clip, units

# Lines are not shortened below this: whole lines are left out instead.
_SHORTEST_LINE = 50
# A code block, or else a list item with an ordinary line after it, which Discord would draw inside the item.
_LIST_END = re.compile(r"```.*?```|(^(?:-|\d+\.) [^\n]*\n)(?!- |\d+\. |\n|\Z)", re.MULTILINE | re.DOTALL)


def with_lists_ended(text: str) -> str:
    return _LIST_END.sub(lambda found: found[0] + ("\n" if found[1] else ""), text)


def fitted(lines: Sequence[str], limit: int) -> list[str]:
    """The lines within `limit` units: the longest shortened and, if need be, the middle ones left out."""
    if units("\n".join(lines)) <= limit:
        return list(lines)
    lengths = [units(line) for line in lines]

    def total(longest: int) -> int:
        return sum(min(length, longest) + 1 for length in lengths) - 1

    longest = max(bisect_right(range(limit), limit, key=total) - 1, _SHORTEST_LINE)
    kept = [clip(line, longest) for line in lines]
    if total(longest) <= limit:
        return kept
    at_each_end = (limit - 1) // (2 * (longest + 1))
    return [*kept[:at_each_end], "…", *kept[len(kept) - at_each_end :]]
