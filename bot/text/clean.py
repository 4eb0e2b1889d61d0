"""Removing the characters that hide, reorder or overflow text."""

import unicodedata

import regex

# Invisible characters that `plain` keeps inside emoji and in scripts such as Persian. They are no letters.
JOINERS = "\u200c\u200d\ufe0e\ufe0f"
_JOINING = (
    r"[\p{Arabic}\p{Syriac}\p{Mongolian}\p{Devanagari}\p{Bengali}\p{Gurmukhi}\p{Gujarati}\p{Oriya}\p{Tamil}"
    r"\p{Telugu}\p{Kannada}\p{Malayalam}\p{Sinhala}\p{Myanmar}\p{Khmer}]"
)
# The group holds the invisible characters that do a job where they stand; all the others go.
_INVISIBLE = regex.compile(
    rf"""(
        (?<=\p{{Extended_Pictographic}}[\ufe0f\p{{Emoji_Modifier}}]?) \u200d (?=\p{{Extended_Pictographic}})
      | (?<=\p{{Extended_Pictographic}}) [\ufe0e\ufe0f]
      | (?<=[0-9\#*]) \ufe0f (?=\u20e3)
      | (?<=\U0001f3f4) [\U000e0061-\U000e007a]{{5}} \U000e007f
      | (?<={_JOINING}\p{{M}}{{0,3}}) [\u200c\u200d]
    ) | [\p{{Cc}}\p{{Cf}}\p{{Cs}}\p{{Default_Ignorable_Code_Point}}\p{{Noncharacter_Code_Point}}\u2800]""",
    regex.VERBOSE,
)
# Burmese and Tibetan put up to six marks on a letter, but no spelling stacks three loose accents.
_MARK_PILE = regex.compile(r"(\p{M}{6})\p{M}+")
_ACCENT_PILE = regex.compile(
    r"([\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f]{2})\p{M}+"
)


def plain(text: str) -> str:
    """The text on one line, in NFC, without anything that hides, reorders or overflows."""
    text = " ".join(text.split())
    if text.isascii() and text.isprintable():
        return text
    # Long piles go first, because normalising one takes quadratic time.
    text = _MARK_PILE.sub(r"\1", _INVISIBLE.sub(r"\1", text))
    return " ".join(_ACCENT_PILE.sub(r"\1", unicodedata.normalize("NFC", text)).split())
