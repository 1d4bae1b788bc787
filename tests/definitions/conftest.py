from textwrap import dedent

import pytest

from rerail.definitions.loader import Installed, load_catalog
from rerail.schemas.catalog import Catalog
from rerail.schemas.errors import DefinitionError


@pytest.fixture
def project(tmp_path):
    """Write a project's folder. Line 1 of its file is `project: NAME`; `body` starts on line 2."""

    def write(body="", name="shop", files=None, folder=None):
        folder = tmp_path / (folder or name)
        text = f"project: {name}\n" + dedent(body).lstrip("\n")
        for file, content in {"rerail.yaml": text, **(files or {})}.items():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_bytes(content if isinstance(content, bytes) else content.encode())
        return folder

    return write


@pytest.fixture
def problems():
    def load(*folders, applied=None, used=None):
        with pytest.raises(DefinitionError) as raised:
            load_catalog(folders, Installed(applied or Catalog(), strategies=used or {}))
        return raised.value.problems

    return load
