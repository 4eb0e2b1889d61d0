import pytest

from bot.text.screening import has_link, is_rude


@pytest.mark.parametrize(
    "text",
    [
        "see HTTPS://example.org",
        "steam://run",
        "www.example.museum",
        "discord.gg/abc",
        "discord . gg / abc",
        "disc\u200bord.g\u200bg/abc",
        "[a dog](<https:example>)",
        "example.com",
        "ｅｘａｍｐｌｅ．ｃｏｍ",
        "youtu.be/abc",
        "192.0.2.1:80",
    ],
)
def test_links_and_invites_are_found(text):
    assert has_link(text)


@pytest.mark.parametrize(
    "text",
    [
        "Dr. Who",
        "St.Bernard",
        "e.g.",
        "Node.js",
        "ASP.NET",
        "will.i.am",
        "3.5/5",
        "and/or",
        "Is it big.is it?",
    ],
)
def test_a_dot_or_a_slash_is_not_a_link(text):
    assert not has_link(text)


@pytest.mark.parametrize(
    "text",
    [
        "titmouse",
        "Sussex spaniel",
        "sperm whale",
        "Maine Coon",
        "wild ass",
        "pussy willow",
        "blue tits",
        "cockatoo",
        "Moby-Dick",
        "shiitake",
        "Scunthorpe",
        "shih tzu",
        "cock-of-the-rock",
        "Can it prick you?",
        "Can you push it?",
        "spices",
        "Niger",
        "assess",
        "Uranus",
        "Homo sapiens",
        "Galaxy A55",
        "сок",
        "寿司",
        "�",
    ],
    ids=ascii,
)
def test_innocent_words_pass(text):
    assert not is_rude(text)


@pytest.mark.parametrize(
    "text",
    [
        "SHIT!",
        "sh1t",
        "a_shit",
        "f u c k",
        "f.u.c.k",
        "fuuuck",
        "f*cking",
        "fück",
        "fuсk",
        "f\u200buck",
        "fuckface",
        "dumb ass",
        "a$$hole",
        "d1ck",
        "kikes",
        "faggggot",
        "n1ggers",
        "a Maine Coon's shit",
        "coon",
    ],
)
def test_slurs_and_obscenity_are_caught_even_in_disguise(text):
    assert is_rude(text)
