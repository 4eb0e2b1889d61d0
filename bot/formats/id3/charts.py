"""The learning curve and the overfitting curve, as png or svg."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from bot.id3.evaluate import Point
from bot.id3.overfitting import Fit

if TYPE_CHECKING:
    from matplotlib.axes import Axes

TEST_COLOUR, TRAINING_COLOUR = "#b5651d", "#2563eb"
# Sizes that span more than this ratio get a logarithmic axis, or the early points would crowd together.
LINEAR_SPAN = 30


@contextmanager
def _chart(out: io.BytesIO, format: str, lowest: float) -> Iterator["Axes"]:
    """Axes for accuracies, which are saved to `out` at the end."""
    # It takes half a second to import, which no command that does not draw should pay.
    from matplotlib import rc_context
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    with rc_context({"font.size": 12, "text.parse_math": False}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(6, 4.6), dpi=160, layout="constrained")
        yield (axes := figure.subplots())
        axes.set_ylim(max(lowest - 0.05, 0), 1)
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.grid(alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
        figure.savefig(out, format=format)


def draw_curve(points: Sequence[Point], title: str, format: str) -> bytes:
    sizes = [point.size for point in points]
    low = [max(point.accuracy - point.deviation, 0) for point in points]
    high = [min(point.accuracy + point.deviation, 1) for point in points]
    with _chart(out := io.BytesIO(), format, min(low)) as axes:
        axes.plot(
            sizes, [each.accuracy for each in points], "o-", color=TEST_COLOUR, label="Mean", clip_on=False
        )
        axes.fill_between(
            sizes, low, high, color=TEST_COLOUR, alpha=0.15, lw=0, label="± 1 standard deviation"
        )
        if sizes[-1] > LINEAR_SPAN * sizes[0]:
            axes.set_xscale("log")
            axes.minorticks_off()
            shown = sizes[::2] if len(sizes) > 9 else sizes[:-1] or sizes
            axes.set_xticks(shown, [f"{size:,}" for size in shown])
        else:
            axes.locator_params("x", integer=True)
        axes.set(title=title, xlabel="Training examples", ylabel="Right on other examples")
        axes.legend(frameon=False)
    return out.getvalue()


def draw_overfitting(fits: Sequence[Fit], pruned: Fit, title: str, format: str) -> bytes:
    depths, _, training, test = zip(*fits, strict=True)
    with _chart(out := io.BytesIO(), format, min(*training, *test, pruned.test)) as axes:
        axes.plot(depths, training, "s-", color=TRAINING_COLOUR, label="Training examples", clip_on=False)
        axes.plot(depths, test, "o-", color=TEST_COLOUR, label="Test examples", clip_on=False)
        axes.axhline(pruned.training, ls="--", color=TRAINING_COLOUR, label="Training, pruned", clip_on=False)
        axes.axhline(pruned.test, ls="--", color=TEST_COLOUR, label="Test, pruned", clip_on=False)
        axes.locator_params("x", integer=True)
        axes.set(title=title, xlabel="Depth at which the tree is cut", ylabel="Accuracy")
        axes.legend(frameon=False)
    return out.getvalue()
