"""Picks the dependencies, which pyproject.toml lists, for the platform that Rerail is installed on.

The embedded servers have no wheels for Alpine, among others, and no environment marker tells musl
from glibc. RERAIL_EMBEDDED=yes or no settles it for a wheel that is to be installed elsewhere.
"""

import os
import tomllib
from pathlib import Path

from packaging.tags import platform_tags
from setuptools import setup

PLATFORMS_WITH_SERVERS = {
    "manylinux_2_28_x86_64",
    "manylinux_2_28_aarch64",
    "macosx_10_15_x86_64",
    "macosx_11_0_arm64",
}


def wants_servers() -> bool:
    choice = os.environ.get("RERAIL_EMBEDDED")
    if not choice:
        return not PLATFORMS_WITH_SERVERS.isdisjoint(platform_tags())
    if choice not in ("yes", "no"):
        raise SystemExit("RERAIL_EMBEDDED must be yes or no.")
    return choice == "yes"


groups = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["dependency-groups"]
setup(install_requires=groups["runtime"] + (groups["embedded"] if wants_servers() else []))
