"""Building Rerail's wheel, and installing it in an environment of its own."""

import os
import shutil
import subprocess
import sys
from importlib.metadata import PathDistribution
from pathlib import Path
from zipfile import Path as ZipPath

from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent.parent


def copy_tracked_files(checkout):
    """A build leaves litter that the next one would pack."""
    listing = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True)
    for name in filter(None, listing.split("\0")):
        if (ROOT / name).exists():
            (checkout / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, checkout / name, follow_symlinks=False)
    return checkout


def build_wheel(checkout, *options, **variables):
    command = [sys.executable, "-m", "build", "--no-isolation", *options]
    subprocess.run(command, cwd=checkout, env=os.environ | variables, check=True)
    [wheel] = checkout.glob("dist/*.whl")
    return wheel


def requirements(wheel, extra=""):
    """What installing the wheel asks for, by name."""
    [info] = (it for it in ZipPath(wheel).iterdir() if it.name.endswith(".dist-info"))
    return {
        it.name: f"{it.name}{it.specifier}"
        for it in map(Requirement, PathDistribution(info).requires)
        if not it.marker or it.marker.evaluate({"extra": extra})
    }


def uv(*arguments, **options):
    command = [sys.executable, "-m", "uv", "--quiet", "--no-config", *arguments]
    subprocess.run(command, check=True, **options)


def install_lowest(venv, *packages):
    """Of each that is named here, the lowest version that is allowed and has a wheel."""
    lowest = ["--resolution=lowest-direct", "--only-binary=:all:"]
    uv("pip", "install", "--python", venv, *lowest, *packages)
