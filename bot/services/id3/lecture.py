"""What a stored tree's own examples show: gains, the trace and curves. A worker process can do it."""

import time
from dataclasses import replace
from itertools import islice

from bot.formats.id3.charts import draw_curve, draw_overfitting
from bot.formats.id3.model_file import read_training
from bot.formats.id3.reports import GainsReport, curve_report, gains_report, overfitting_report
from bot.formats.id3.trace import TraceStep, trace, trace_steps
from bot.formats.id3.training_table import Reading, read_examples
from bot.id3.evaluate import curve_sizes, learning_curve
from bot.id3.examples import Examples
from bot.id3.learning.model import Growth, Method, learn_tree
from bot.id3.overfitting import overfitting
from bot.refusal import Refusal
from bot.services.id3.jobs import NO_FOREST_TRACE, shipped

# A stored tree's curve stops at this many cells times trees, and adds no point after this long: many missing
# values make every tree slow.
CURVE_CELLS, CURVE_SECONDS = 400_000, 6
# A larger forest's curve is drawn with this many trees: more would take minutes and barely move it.
CURVE_TREES = 100
# The tree is grown again for each step of a trace, and ten times over to show overfitting.
TRACE_CELLS, TRACE_NODES, OVERFITTING_CELLS = 200_000, 2000, 60_000

# Figures, and a PNG of them.
Chart = tuple[list[str], bytes]


def gains(stored: bytes) -> GainsReport:
    return gains_report(read_training(stored)[0])


def trace_step(stored: bytes, number: int) -> tuple[TraceStep, int]:
    """The step with this number, from 1, and how many there are."""
    examples, method, growth = _regrown(stored)
    count = len(growth.grown) + int(growth.grown.empty_branches(examples.attributes).sum())
    return next(islice(trace_steps(examples, method, growth), min(number, count) - 1, None)), count


def whole_trace(stored: bytes) -> bytes:
    return "".join(f"{line}\n" for line in trace(*_regrown(stored))).encode()


def _regrown(stored: bytes) -> tuple[Examples, Method, Growth]:
    examples, method = read_training(stored)
    if method.forest:
        raise Refusal(NO_FOREST_TRACE)
    if examples.codes.size <= TRACE_CELLS:
        growth = learn_tree(examples, method, keep_steps=True)
        if len(growth.grown) + growth.grown.empty_branches(examples.attributes).sum() <= TRACE_NODES:
            return examples, method, growth
    raise Refusal(
        f"Here I trace trees of up to {TRACE_NODES:,} nodes, from tables of up to {TRACE_CELLS:,} cells."
    )


def curve(stored: bytes, books: bool) -> Chart:
    """Twelve examples are too few for a curve, so the book draws its own from all the scenarios."""
    examples, method = read_training(stored)
    examples = read_examples(shipped("restaurant-all"), Reading()).examples if books else examples
    method = replace(method, forest=min(method.forest, CURVE_TREES))
    largest = max(12, CURVE_CELLS // len(examples.attributes) // max(method.forest, 8))
    points, start = [], time.thread_time()
    for point in learning_curve(examples, method, curve_sizes(len(examples), largest)):
        points.append(point)
        if time.thread_time() - start > CURVE_SECONDS:
            break
    return curve_report(points), draw_curve(points, f"Learning curve, from {len(examples):,} examples", "png")


def overfit(stored: bytes, books: bool) -> Chart:
    """The book's examples have no noise, so its picture is drawn from the noisy table."""
    examples = (
        read_examples(shipped("restaurant-noisy"), Reading()).examples if books else read_training(stored)[0]
    )
    fits, pruned = overfitting(examples, most_training=OVERFITTING_CELLS // len(examples.attributes))
    title = "Overfitting: restaurant-noisy" if books else f"Overfitting, from {len(examples):,} examples"
    return overfitting_report(fits, pruned), draw_overfitting(fits, pruned, title, "png")
