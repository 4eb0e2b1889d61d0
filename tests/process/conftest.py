import sys

import pytest

from tests.process.host import hosting

collect_ignore_glob = [] if sys.platform == "linux" else ["test_*.py"]


@pytest.fixture
async def host(tmp_path):
    """Without the starter pack, so that it starts quickly."""
    async with hosting(tmp_path, starter=False) as host:
        yield host
