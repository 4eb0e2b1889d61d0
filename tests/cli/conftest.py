import pytest
from click.testing import CliRunner

from bot.cli.main import main


@pytest.fixture
def breadbox(config):
    """Run a command, with `typed` as its lines of input, and check its exit status."""

    def run(*arguments, typed=(), status=0):
        lines = "".join(f"{line}\n" for line in typed)
        result = CliRunner().invoke(main, [*map(str, arguments)], input=lines, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run
