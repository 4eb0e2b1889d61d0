import io
import re
import zipfile
from pathlib import Path

import pytest

from bot.formats.files.zip import compress
from bot.formats.knowledge.read_write import FORMATS, read_knowledge, write_knowledge
from bot.refusal import Refusal
from tests.formats.knowledge.snapshots import PETS, answers, bundle_of


def zipped(**files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return out.getvalue()


@pytest.mark.parametrize("format", ["json", "csv", "qa"])
def test_formats_are_told_apart_by_content_even_in_a_zip(format):
    name, data = compress("tree.txt", write_knowledge(bundle_of(PETS), format, title=""))
    imported = read_knowledge(data)
    assert (name, imported.format) == ("tree.txt.zip", format)
    assert answers(imported.snapshot) == answers(bundle_of(PETS))


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("Q:Is it a person, thing, or place\nA:dog\nA:cat", "qa"),
        ("Q:\nIs it odd?\nA:\nthing\nA:\ncat", "qa"),
        ("Q: Alive?,thing\nyes,dog", "csv"),
        ("[Draft]\nthing,Alive?\nA: a letter,no", "csv"),
    ],
)
def test_one_format_is_not_mistaken_for_another(text, format):
    assert read_knowledge(text.encode()).format == format


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"Dear diary", "not a JSON export"),
        (zipped(a=PETS, b=PETS), "holds 2"),
        (zipped(**{"[Content_Types].xml": ""}), "xlsx"),
        (zipped(a=PETS)[:-9], "damaged"),
        (zipped(a=PETS).replace(b"dog", b"hog"), "damaged"),
    ],
    ids=range(5),
)
def test_other_files_are_refused_with_the_cause(data, message):
    with pytest.raises(Refusal, match=message):
        read_knowledge(data)


def test_the_limit_applies_to_what_is_inside_a_zip(monkeypatch):
    monkeypatch.setattr("bot.formats.files.zip.MAX_BYTES", 1 << 20)
    with pytest.raises(Refusal, match="at most 1 MiB"):
        read_knowledge(compress("big", b" " * (2 << 20))[1])


@pytest.mark.parametrize("format", FORMATS)
def test_a_tree_of_no_things_can_be_written(format):
    empty = read_knowledge(b'{"format":1,"things":[],"questions":[],"tree":[{"things":[]}]}').snapshot
    data = write_knowledge(empty, format, title="Empty")
    if format in ("json", "csv", "qa"):
        assert not read_knowledge(data).snapshot.things
    else:
        assert b"nothing yet" in data or data.startswith(b"\x89PNG")


def test_a_branch_shows_the_way_to_one_thing_and_counts_the_rest():
    assert write_knowledge(bundle_of(PETS), "outline", title="Pets", thing=2).decode().splitlines() == [
        "Pets",
        "Is it alive?",
        "├─ yes: Does it bark? (2 more things)",
        "└─ no: a car",
    ]


def test_a_picture_of_a_deep_branch_reaches_its_thing():
    snapshot = bundle_of("".join(f"Q:Is it {n}?\nA:No {n}\n" for n in range(40)) + "A:wombat")
    assert b"a wombat" in write_knowledge(snapshot, "svg", title="", thing=40)


def test_the_examples_in_the_manual_import():
    manual = (Path(__file__).parents[3] / "docs" / "formats.md").read_text("utf-8")
    examples = re.findall(r"```(json|csv|qa)\n(.*?)```", manual, re.DOTALL)
    assert {format for format, _ in examples} == {"json", "csv", "qa"}
    for format, text in examples:
        imported = read_knowledge(text.encode())
        assert (imported.format, imported.notes) == (format, [])
