import errno
import os
from pathlib import Path

import pytest

from bot.cli.files import write_file
from bot.refusal import Refusal
from tests.formats.files.samples import FOLDER

TREE = "Q:Does it have wings?\nA:a worm\nA:a sparrow\n"


def test_a_full_disk_leaves_the_earlier_export_whole(breadbox):
    resource = pytest.importorskip("resource")
    breadbox("export", "-o", "good.json")
    good, files, limits = (
        Path("good.json").read_bytes(),
        {*Path().iterdir()},
        resource.getrlimit(resource.RLIMIT_FSIZE),
    )
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, limits[1]))
    try:
        with pytest.raises(Refusal, match=os.strerror(errno.EFBIG)):
            write_file(Path("good.json"), good * 2)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (Path("good.json").read_bytes(), {*Path().iterdir()}) == (good, files)


@pytest.mark.skipif(os.name == "nt", reason="needs links and modes")
def test_an_export_follows_a_link_and_keeps_a_file_private(breadbox):
    Path("real.json").touch(0o600)
    Path("link.json").symlink_to("real.json")
    breadbox("export", "-o", "link.json")
    assert '"format": 2' in Path("real.json").read_text()
    assert Path("real.json").stat().st_mode & 0o777 == 0o600


@pytest.mark.settings(shared_by=1)
@pytest.mark.parametrize("command", ["export", "play", "wait Patrons=Some", "id3 train xor xor", "id3 list"])
def test_a_shared_tree_is_said_to_be_the_other_servers(breadbox, command):
    assert breadbox(*command.split(), "--server", 2).stderr.count("those of server 1") == 1
    assert "shared_by" not in breadbox(*command.split(), "--server", 1).stderr


def test_a_backwards_tree_can_be_swapped(breadbox):
    Path("tree.txt").write_text(TREE)
    printed = breadbox("import", "tree.txt").stdout
    assert "a worm: Does it have wings? yes" in printed
    assert "--swap" in printed
    breadbox("undo", 1)
    breadbox("import", "tree.txt", "--swap")
    assert "yes: a sparrow" in breadbox("export", "--format", "outline").stdout


@pytest.mark.parametrize(
    ("file", "names"), [("initials.txt", "a TA, an RA, a desk"), ("capitalised-names.txt", "a DJ, Hornet")]
)
def test_imported_names_keep_their_capitals(breadbox, file, names):
    assert names in breadbox("import", FOLDER / file).stdout


def test_an_export_does_not_claim_that_what_was_undone_is_known(breadbox):
    Path("tree.txt").write_text(TREE)
    breadbox("import", "tree.txt")
    breadbox("export", "-o", "before.json")
    breadbox("undo", 1)
    printed = breadbox("import", "before.json").stdout
    assert "nothing new" in printed and "even if undone since" in printed
