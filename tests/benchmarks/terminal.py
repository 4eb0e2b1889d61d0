"""Timing the installed `breadbox` command, from its start to its exit. Linux only."""

import re
import resource
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

BREADBOX = Path(sys.executable).with_name("breadbox")
LONGEST_SECONDS = 180


class Run(NamedTuple):
    status: int
    seconds: float
    megabytes: int
    complaint: str


def run(host, *arguments, typed="", memory_cap=resource.RLIM_INFINITY):
    with TemporaryFile("w+") as complaints:
        began, peak = time.perf_counter(), 0
        process = subprocess.Popen(
            [BREADBOX, *map(str, arguments)],
            env=host.environment,
            cwd=host.folder,
            text=True,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=complaints,
        )
        resource.prlimit(process.pid, resource.RLIMIT_AS, (memory_cap, memory_cap))
        with suppress(BrokenPipeError), process.stdin:
            process.stdin.write(typed)
        while process.poll() is None:
            # Not from getrusage, which would count this process's memory as the child's.
            if found := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text()):
                peak = int(found[1])
            if time.perf_counter() - began > LONGEST_SECONDS:
                process.kill()
            time.sleep(0.005)
        seconds = time.perf_counter() - began
        complaints.seek(0)
        return Run(process.returncode, seconds, round(peak * 1024 / 1e6), complaints.read().strip())


def first_question(host):
    """Seconds until `breadbox play` asks."""
    began = time.perf_counter()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([BREADBOX, "play"], env=host.environment, cwd=host.folder, **pipes) as process:
        assert any(line.startswith(b"Question 1") for line in process.stdout)
        seconds = time.perf_counter() - began
        process.communicate(b"quit\n")
    return seconds
