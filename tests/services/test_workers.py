import asyncio
import os
import time

import pytest

from bot.refusal import Refusal
from bot.services.workers import Workers


@pytest.fixture
def workers():
    workers = Workers(processes=True)
    yield workers
    workers.close()


async def test_a_job_whose_worker_dies_is_tried_again(workers, tmp_path):
    mark = tmp_path / "tried"
    dying_once = f"import os\nif not os.path.exists({str(mark)!r}): os.mkdir({str(mark)!r}); os._exit(1)"
    await workers.run(exec, dying_once, {})
    assert mark.exists()


async def test_a_job_that_kills_every_worker_fails_alone(workers):
    await asyncio.gather(workers.run(time.sleep, 0.1), workers.run(time.sleep, 0.1))
    other, deadly = await asyncio.gather(
        workers.run(time.sleep, 1), workers.run(os._exit, 1), return_exceptions=True
    )
    assert other is None
    assert isinstance(deadly, Refusal)
    assert await workers.run(abs, -1) == 1
