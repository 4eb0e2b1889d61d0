import io
import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PIL import Image

from bot.formats.drawing import fonts
from bot.formats.drawing.diagram import Box, Diagram
from bot.formats.drawing.render import draw
from bot.refusal import Refusal


def full(levels, depth=0, branch=""):
    if depth == levels:
        return [Box(depth, branch, "a thing", group=0)]
    return [Box(depth, branch, "Is it?"), *full(levels, depth + 1, "yes"), *full(levels, depth + 1, "no")]


def chain(levels):
    boxes = [Box(0, "", "Is it?")]
    for depth in range(1, levels + 1):
        boxes += [Box(depth, "yes", "a thing", group=0), Box(depth, "no", "Is it?")]
    return Diagram("Deep", boxes)


def fan(texts):
    return Diagram("", [Box(0, "", "Which?"), *(Box(1, "x", text, group=0) for text in texts)])


def texts_in(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def hidden(texts):
    return sum(int(found[1].replace(",", "")) for t in texts if (found := re.match(r"([\d,]+) more", t)))


def test_an_outline_is_whole_unless_cut_and_then_says_what_was_cut():
    diagram = Diagram("Tree", full(3), unit=("thing", "things"))
    assert draw(diagram, "outline").count(b"a thing") == 8
    assert draw(diagram, "outline", 1).decode().splitlines() == [
        "Tree",
        "Is it?",
        "├─ yes: Is it? (4 more things)",
        "└─ no: Is it? (4 more things)",
    ]


@pytest.mark.parametrize("format", ["outline", "dot"])
def test_text_grows_in_step_with_a_tree_thousands_deep(format):
    assert len(draw(chain(3000), format)) < 2.1 * len(draw(chain(1500), format))


def test_a_small_tree_is_pictured_whole():
    texts = texts_in(draw(Diagram("Tree", full(2)), "svg"))
    assert (texts.count("a thing"), hidden(texts)) == (4, 0)


@pytest.mark.parametrize(
    ("diagram", "leaves"),
    [(Diagram("Tree", full(10)), 1024), (chain(3000), 3001), (fan(["a thing"] * 900), 900)],
    ids=["bushy", "deep", "wide"],
)
def test_a_large_tree_is_cut_to_be_legible_and_every_leaf_is_counted(diagram, leaves):
    svg = draw(diagram, "svg")
    texts = texts_in(svg)
    assert texts.count("a thing") + hidden(texts) == leaves
    assert max(map(float, ElementTree.fromstring(svg).get("viewBox").split())) < 1400


def test_a_depth_too_large_to_lay_out_is_cut_further_and_says_so():
    assert "More would not fit" in " ".join(texts_in(draw(chain(3000), "svg", 2000)))


def test_users_text_stays_text():
    names = ["<b>", 'a" -> b', "\\N\\l\\", "&amp;", "]]>", "{a|b}", "寿司"]
    texts = texts_in(draw(fan([*names, "a\0\x1b\u202eb\ufffe", ""]), "svg"))
    assert {*names, "ab"} <= set(texts)


def test_dot_has_one_node_a_box():
    import pygraphviz

    graph = pygraphviz.AGraph(string=draw(fan(['a" -> b', ">]; c -> d", "\\"]), "dot").decode())
    assert (len(graph.nodes()), len(graph.edges())) == (4, 3)


def test_letters_that_no_font_has_are_spelt_out_with_the_reason(monkeypatch):
    monkeypatch.setattr(fonts, "SYSTEM_FOLDERS", ())
    diagram = fonts.spelt_out(fan(["a 🦆", "北京", "собака", "crème"]))
    assert [box.text for box in diagram.boxes[1:]] == ["a [duck]", "[BeiJing]", "собака", "crème"]
    assert diagram.remarks == (fonts.SPELT_OUT,)


def test_a_png_has_its_letters_on_a_machine_with_no_fonts(tmp_path):
    script = """
import sys
from bot.formats.drawing import diagram, fonts, render
fonts.SYSTEM_FOLDERS = ()
assert "pygraphviz" not in sys.modules
for letter in "iW":
    png = render.draw(diagram.Diagram("", [diagram.Box(0, "", letter * 12)]), "png")
    print(png.hex())
"""
    env = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=env, check=True)
    thin, wide = (Image.open(io.BytesIO(bytes.fromhex(line))).width for line in done.stdout.split())
    # Empty boxes would all be as wide as each other.
    assert wide > 1.5 * thin
    assert not done.stderr


def test_an_unknown_format_and_a_negative_depth_are_refused():
    with pytest.raises(Refusal, match="not as gif"):
        draw(chain(1), "gif")
    with pytest.raises(Refusal, match="negative"):
        draw(chain(1), "png", -1)
