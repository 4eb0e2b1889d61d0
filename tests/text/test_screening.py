import pytest

from bot.text.screening import has_link, is_rude
from tests.game.starter import the_real_pack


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
        "free-chess.com",
        "chess.com/prize",
        "https://chess.com",
        "ᴇxᴀᴍᴘʟᴇ.ᴄᴏᴍ",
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
        "Slither.io",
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
        "пороги",
        "ΝΕΟΣ",
        "Is it what a pen is made of?",
        "Is it for someone who reads?",
        "Does it hurt when it's hit?",
        "a therapist",
        "a naked mole rat",
        "Can you see it with the naked eye?",
        "Is it a Jewish holiday?",
        "Is it a black bird that kills mice?",
        "an apron",
        "the letter X",
        "Bob's Burgers",
        "🇬🇧",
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
        "ꜰᴜᴄᴋ",
        "🅵🆄🅲🅺",
        "🇸 🇭 🇮 🇹",
        "⒮⒣⒤⒯",
        "𝓫𝓲𝓽𝓬𝓱",
        "ѕнιт",
        "СОСК",
        "nіgger",
        "cu nt",
        "a sh-it",
        "ni gg er",
        "a pen is",
        "f🔥u🔥c🔥k",
    ],
)
def test_slurs_and_obscenity_are_caught_even_in_disguise(text):
    assert is_rude(text)


@pytest.mark.parametrize(
    "text",
    [
        "Is it used for sex?",
        "Does it appear naked in adult films?",
        "a pedophile",
        "semen",
        "an OnlyFans model",
        "the KKK",
        "Does it hate Jews?",
        "Are Muslims terrorists?",
    ],
)
def test_sexual_and_hateful_topics_are_caught(text):
    assert is_rude(text)


def test_nothing_in_the_starter_pack_is_held_or_taken_for_a_link():
    pack = the_real_pack()
    items = [*pack.things.items, *pack.questions.items]
    texts = {text for item in items for text in (*item.names, item.about)}
    assert len(texts) > 2000
    assert sorted(text for text in texts if is_rude(text) or has_link(text)) == []


def test_a_term_with_two_inner_letters_swapped_is_rude():
    assert all(map(is_rude, ["a btich", "Is it a pneis?", "hetnai", "dlidos"]))
    assert not any(map(is_rude, ["the nicest", "Aryna Sabalenka"]))
