"""What players should not be able to put before one another: links and rude words."""

import functools
import re
from collections.abc import Callable

import regex

from bot.text.fold import unaccented

# Endings that are also everyday words (it, is, in, me, to) count only with a path: "big.is it" is a slip.
_ENDINGS = (
    "com|net|org|edu|gov|info|biz|io|gg|co|tv|ly|xyz|app|dev|ai|cc|ru|cn|uk|de|fr|nl|eu|br|jp|au|ca|pl|tk|ml"
    "|site|online|shop|store|club|link|gift|xxx|onion"
)
_LINK = re.compile(
    rf"""[a-z]://\S | \bwww\.\w | \b(?:mailto|magnet):\S | \]\(\s*<?\w+[:.]\S
    | \w\.(?:{_ENDINGS})(?![\w-]) (?<!\basp\.net) (?<!\bvb\.net)
    | \w\.[a-z]{{2,24}}(?::\d+)?/\w
    | \b\d{{1,3}}(?:\.\d{{1,3}}){{3}}\b
    | \bdiscord\s?(?:\.|dot)\s?gg\b | \.gg/\w""",
    re.VERBOSE,
)
_MARKS = regex.compile(r"\p{M}")
_STRETCHED = re.compile(r"([a-z])\1{2,}")
# Cyrillic and Greek letters that pass for Latin ones.
_LOOKALIKES = str.maketrans("аеорсухіѕкαεικορυ", "aeopcyxiskaeikopu")

# Whole words that profanex lacks. Each also counts with an "s".
_RUDE_WORDS = """
    anal, boner, boobies, butt plug, chink, cum, dick, dyke, fagot, fck, fcking, fcuk, fu ck, fuk, fuking,
    fuq, gangbang, gook, handjob, have sex, having sex, heil hitler, hentai, jerk off, kike, kill yourself,
    kys, milf, nutsack, orgasm, orgy, paki, penis, penises, porch monkey, raghead, raped, raping, rapist,
    rimjob, sex doll, sex toy, shemale, shite, shiit, sieg heil, slutty, spic, towelhead, trannies, tranny,
    vagina, wank, wanking, wetback, wop
"""
# Rude wherever they stand, even inside a word.
_RUDE_STEMS = """
    asshole, bitch, blowjob, cocksuck, cunt, dildo, f*ck, f**k, faggot, fuck, fuuck, fvck, jizz, masturbat,
    n*gga, n*gger, ni99a, ni99er, nigga, nigger, niqqa, phuck, porn, sh*t, shit, whore
"""
_INNOCENT_WORDS = """
    anal fin, anal gland, bastard sword, bearded tit, bestial, bloody, blue tit, boobie,
    chink in, chink of, coal tit, cock a doodle, cock of the rock, cock robin, coon cat,
    coon dog, coon hound, cooter, cornhole, cum laude, dick grayson, dick tracy, dick van dyke,
    dick whittington, dink, doo wop, es dick, footed boobies, galaxy a55, great tit, main coon, maine coon,
    moby dick, oilseed rape, philip k. dick, prick, pussy cat, pussy willow, rape seed, shit tzu, shit zu,
    spic and span, spotted dick, van dyke, wild ass
"""
_INNOCENT_STEMS = """
    agapornis, ashita, cushit, mishit, niggard, oshita, scunthorpe, shit tzu, shit zu, shitake, shite, shitsu,
    shittim, shitzu, snigger, ushita
"""


def has_link(text: str) -> bool:
    """Whether the text holds a web address or an invite, clickable or not."""
    return _LINK.search(_unmasked(text)) is not None


def is_rude(text: str) -> bool:
    """Whether the text holds a slur or an obscenity in English, even lightly disguised."""
    text = _unmasked(text).replace("_", " ")
    # profanex shortens a stretched letter to one, which misses the words that are spelt with two.
    spellings = {text, _STRETCHED.sub(r"\1\1", text)}
    return any(check(spelling) for check in _checks() for spelling in spellings)


def _unmasked(text: str) -> str:
    if (text := unaccented(text)).isascii():
        return text
    text = _MARKS.sub("", text)
    # Only among Latin letters, or real Russian and Greek words would turn into English ones.
    return text.translate(_LOOKALIKES) if re.search("[a-z]", text) else text


@functools.cache
def _checks() -> list[Callable[[str], bool]]:
    """One filter for whole words and one for stems. Built on first use, to keep start-up quick."""
    from profanex import Filter, FilterConfig

    disguised = functools.partial(FilterConfig, normalize_separated_runs=True, normalize_repeated_chars=True)
    innocent = [term.replace(" ", gap) for term in _with_plurals(_INNOCENT_WORDS) for gap in " -"]
    words = disguised(extra_banned=_with_plurals(_RUDE_WORDS), extra_allowlist=innocent)
    stems = disguised(banned=_terms(_RUDE_STEMS), allowlist=_terms(_INNOCENT_STEMS), word_boundaries=False)
    return [Filter(words).contains, Filter(stems).contains]


def _terms(listed: str) -> list[str]:
    return [term.strip() for term in listed.split(",")]


def _with_plurals(listed: str) -> list[str]:
    return [term + ending for term in _terms(listed) for ending in ("", "s")]
