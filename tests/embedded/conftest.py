import shutil
from contextlib import ExitStack

import pytest

from rerail.embedded import running_servers
from tests.embedded.support import Command


@pytest.fixture(scope="session")
def _used_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("used")
    with running_servers(home):
        return home


@pytest.fixture
def home(_used_home, tmp_path):
    """A home that has been used before, which saves an initdb."""
    home = shutil.copytree(_used_home, tmp_path / "home")
    yield home
    shutil.rmtree(home, ignore_errors=True)


@pytest.fixture
def command():
    with ExitStack() as commands:
        yield lambda home, **options: commands.enter_context(Command(home, **options))
