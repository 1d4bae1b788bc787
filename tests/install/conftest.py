import pytest

from tests.install.support import copy_tracked_files


@pytest.fixture
def checkout(tmp_path):
    return copy_tracked_files(tmp_path / "checkout")
