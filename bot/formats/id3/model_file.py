"""How a tree or forest is kept in the database. Every later release must go on reading this.

It is a zip of a JSON header and numpy arrays (no pickles), so that classifying need not unpack the examples.
"""

import io
import json
import zipfile
from dataclasses import asdict, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.id3.examples import Attribute, Examples
from bot.id3.learning.model import Method, Model
from bot.id3.tree import Tree
from bot.refusal import Refusal

FORMAT = 1
# Each array holds all of the trees, end to end.
BY_NODE = {"parent": "<i4", "branch": "<i2", "attribute": "<i2", "cut": "<f8", "label": "<i2"}
BY_MIX = {"mix_node": "<i4", "mix_label": "<i2", "mix_weight": "<f8"}


def write_model(model: Model, examples: Examples) -> bytes:
    header = {
        "format": FORMAT,
        "attributes": [asdict(attribute) for attribute in model.attributes],
        "target": asdict(model.target),
        "method": asdict(model.method),
        "nodes": [len(tree) for tree in model.trees],
        "mixes": [len(tree.mix_node) for tree in model.trees],
    }
    arrays: dict[str, NDArray[Any]] = {
        name: np.concatenate([getattr(tree, name) for tree in model.trees]).astype(kind)
        for name, kind in (BY_NODE | BY_MIX).items()
    }
    arrays |= {"codes": examples.codes, "labels": examples.labels.astype("<i2")}
    arrays |= {f"scale{attribute}": scale for attribute, scale in examples.scales.items()}
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        # A bare ZipInfo has a fixed date, so the same model is always the same bytes.
        archive.writestr(zipfile.ZipInfo("header.json"), json.dumps(header), zipfile.ZIP_DEFLATED, 1)
        for name, array in arrays.items():
            np.save(buffer := io.BytesIO(), array, allow_pickle=False)
            archive.writestr(zipfile.ZipInfo(f"{name}.npy"), buffer.getvalue(), zipfile.ZIP_DEFLATED, 1)
    return out.getvalue()


def read_model(data: bytes) -> Model:
    archive, header = _opened(data)
    parts = {}
    for names, sizes in ((BY_NODE, header["nodes"]), (BY_MIX, header["mixes"])):
        for name, kind in names.items():
            array = archive[name].astype(int if "i" in kind else float)
            parts[name] = np.split(array, np.cumsum(sizes)[:-1])
    trees = (Tree(**dict(zip(parts, arrays, strict=True))) for arrays in zip(*parts.values(), strict=True))
    attributes = tuple(map(_attribute, header["attributes"]))
    return Model(attributes, _attribute(header["target"]), _method(header), tuple(trees))


def read_training(data: bytes) -> tuple[Examples, Method]:
    """What the model was learned from, and how."""
    archive, header = _opened(data)
    attributes = tuple(replace(each, values=each.choices) for each in map(_attribute, header["attributes"]))
    scales = {at: archive[f"scale{at}"] for at, attribute in enumerate(attributes) if attribute.numeric}
    target, labels = _attribute(header["target"]), archive["labels"].astype(int)
    return Examples(attributes, target, archive["codes"], labels, scales), _method(header)


def _opened(data: bytes) -> tuple[Any, dict[str, Any]]:
    archive = np.load(io.BytesIO(data), allow_pickle=False)
    header = json.loads(archive["header.json"])
    if header["format"] > FORMAT:
        raise Refusal("That tree was stored by a newer Breadbox. Upgrade, or train it again.")
    return archive, header


def _attribute(entry: dict[str, Any]) -> Attribute:
    return Attribute(entry["name"], tuple(entry["values"]), entry.get("unit", ""))


def _method(header: dict[str, Any]) -> Method:
    return Method(**header["method"] | {"order": tuple(header["method"]["order"])})
