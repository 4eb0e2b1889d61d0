import asyncio
import re
import signal
import sys

import aiohttp

from tests.process.stand_in import PATIENCE_SECONDS


async def test_the_demo_serves_its_page_keeps_nothing_and_stops_cleanly(tmp_path):
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT}
    demo = await asyncio.create_subprocess_exec(sys.executable, "-m", "bot.cli", "demo", **pipes)
    try:
        async with asyncio.timeout(PATIENCE_SECONDS), aiohttp.ClientSession() as browser:
            announced = (await demo.stdout.readuntil(b"stops it.")).decode()
            page = await browser.get(re.search(r"Open (http://(127.0.0.1|localhost):\S+)", announced)[1])
            assert page.status == 200
            assert "<html" in await page.text()
    finally:
        demo.send_signal(signal.SIGTERM)
        printed, _ = await demo.communicate()
    assert demo.returncode == 0
    assert b"Traceback" not in printed
    assert not list(tmp_path.iterdir())
