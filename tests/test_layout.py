"""The source stays easy to find one's way in."""

import ast
from collections import Counter, defaultdict
from pathlib import Path

ROOT = Path(__file__).parent.parent
SOURCES = [path.relative_to(ROOT) for top in ("bot", "storage") for path in (ROOT / top).rglob("*.py")]
MOST_FILES = 14


def test_no_folder_has_too_many_files():
    counts = Counter(path.parent for path in SOURCES)
    assert {folder: count for folder, count in counts.items() if count > MOST_FILES} == {}


def test_no_two_public_classes_share_a_name():
    places = defaultdict(list)
    for path in SOURCES:
        for node in ast.parse((ROOT / path).read_text("utf-8")).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                places[node.name].append(path)
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}
