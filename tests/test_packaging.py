"""The wheel holds the tracked sources, all of them, and nothing outside `rerail`."""

import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

ROOT = Path(__file__).parent.parent
INSTALLED_AS = {
    "src/rerail": "rerail",
    "coordinator": "rerail/coordinator",
    "schemas": "rerail/schemas",
    "workers": "rerail/workers",
}


@pytest.fixture
def checkout(tmp_path):
    """A copy of the tracked files, since a build leaves litter that the next one would pack."""
    checkout = tmp_path / "checkout"
    listing = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True)
    for name in filter(None, listing.split("\0")):
        if (ROOT / name).exists():
            (checkout / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, checkout / name, follow_symlinks=False)
    return checkout


def sources(checkout):
    return {
        f"{package}/{path.relative_to(checkout / folder)}": path.read_bytes()
        for folder, package in INSTALLED_AS.items()
        for path in (checkout / folder).rglob("*")
        if path.is_file()
    }


def built_wheel(checkout, *options):
    command = [sys.executable, "-m", "build", "--no-isolation", *options]
    subprocess.run(command, cwd=checkout, check=True)
    [wheel] = checkout.glob("dist/*.whl")
    with ZipFile(wheel) as archive:
        return {
            name: archive.read(name) for name in archive.namelist() if ".dist-info/" not in name
        }


@pytest.mark.parametrize("options", [["--wheel"], []], ids=["from the checkout", "from the sdist"])
def test_the_wheel_holds_exactly_the_tracked_sources(checkout, options):
    expected = sources(checkout)
    wheel = built_wheel(checkout, *options)
    assert sorted(wheel) == sorted(expected)
    assert wheel == expected


def test_the_wheel_is_the_same_where_git_writes_links_as_plain_files(checkout):
    expected = sources(checkout)
    for name in ("coordinator", "schemas", "workers"):
        link = checkout / "src/rerail" / name
        target = link.readlink()
        link.unlink()
        link.write_text(str(target))
    assert sorted(built_wheel(checkout, "--wheel")) == sorted(expected)
