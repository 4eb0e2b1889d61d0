"""What the benchmarks of the running bot share: their options and their tables."""

import argparse
import sys


def options(description, **defaults):
    """Each keyword is an option's default and its help."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    for name, (default, text) in defaults.items():
        flag = f"--{name.replace('_', '-')}"
        parser.add_argument(flag, type=type(default), default=default, help=f"{text} (default {default})")
    return parser.parse_args()


def print_table(header, rows):
    """In Markdown, lined up."""
    cells = [[f"{cell:,}" if isinstance(cell, int) else cell for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in (cells[0], ["-" * width for width in widths], *cells[1:]):
        print("|", " | ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)), "|")
    print(flush=True)


def check_log(host):
    """Figures from a bot that was failing mean nothing."""
    if " ERROR " in host.log or "Traceback" in host.log:
        sys.exit(f"The bot logged an error:\n{host.log[-4000:]}")
