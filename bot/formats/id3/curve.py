"""A learning curve as a picture."""

import io
import warnings
from collections.abc import Sequence

from bot.id3.evaluate import Point

COLOUR = "#b5651d"
# Sizes that span more than this ratio get a logarithmic axis, or the early points would crowd together.
LINEAR_SPAN = 30


def draw_curve(points: Sequence[Point], title: str, format: str) -> bytes:
    """As png or svg."""
    # It takes half a second to import, which no command that does not draw should pay.
    from matplotlib import rc_context
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    sizes = [point.size for point in points]
    low = [max(point.accuracy - point.deviation, 0) for point in points]
    high = [min(point.accuracy + point.deviation, 1) for point in points]
    with rc_context({"font.size": 12, "text.parse_math": False}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(7, 4.6), dpi=160, layout="constrained")
        axes = figure.subplots()
        axes.fill_between(sizes, low, high, color=COLOUR, alpha=0.15, lw=0, label="± 1 standard deviation")
        axes.plot(sizes, [each.accuracy for each in points], "o-", color=COLOUR, label="Mean", clip_on=False)
        if sizes[-1] > LINEAR_SPAN * sizes[0]:
            axes.set_xscale("log")
            axes.minorticks_off()
            shown = sizes[::2] if len(sizes) > 9 else sizes[:-1] or sizes
            axes.set_xticks(shown, [f"{size:,}" for size in shown])
        else:
            axes.locator_params("x", integer=True)
        axes.set(title=title, xlabel="Training examples", ylabel="Right on other examples")
        axes.set_ylim(max(min(low) - 0.05, 0), 1)
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.grid(alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(frameon=False, reverse=True)
        figure.savefig(out := io.BytesIO(), format=format)
    return out.getvalue()
