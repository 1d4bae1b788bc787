"""PostgreSQL refuses to run as root. Two ways round that, neither of which opens up any folder."""

import os
import shutil
import subprocess
from pathlib import Path

from rerail.schemas.errors import RerailError

_NOBODY = 65534

# Still root to the file system, but with no privileges, and nobody in its own eyes.
_IN_A_USER_NAMESPACE = ["unshare", f"--map-user={_NOBODY}", f"--map-group={_NOBODY}"]

# Really nobody, with the one privilege that lets it reach files below root's private folders.
_AS_NOBODY = [
    "setpriv",
    f"--reuid={_NOBODY}",
    f"--regid={_NOBODY}",
    "--clear-groups",
    "--securebits=+no_setuid_fixup",
    "--inh-caps=-all,+dac_override",
    "--ambient-caps=+dac_override",
    "--pdeathsig=QUIT",  # in a container, root may not see its files to find it as a leftover
]


def drop_root(program: Path, data: Path) -> list[str]:
    """What to put before a command so that it runs as an ordinary user, who now owns `data`."""
    if os.geteuid() != 0:
        return []
    for prefix, owner in [(_IN_A_USER_NAMESPACE, 0), (_AS_NOBODY, _NOBODY)]:
        if _reaches(prefix, program, data.parent):
            _hand_over(data, owner)
            return prefix
    raise RerailError(
        "PostgreSQL does not run as root, and neither unshare nor setpriv can change the user "
        "here. Run Rerail as an ordinary user, or set RERAIL_DATABASE_URL and RERAIL_REDIS_URL."
    )


def _reaches(prefix: list[str], program: Path, folder: Path) -> bool:
    if not shutil.which(prefix[0]):
        return False
    check: list[str | Path] = ["/bin/sh", "-c", 'test -x "$0" && test -w "$1"', program, folder]
    return subprocess.run([*prefix, *check], capture_output=True).returncode == 0


def _hand_over(data: Path, owner: int) -> None:
    if data.exists() and data.stat().st_uid != owner:
        for path in [*data.rglob("*"), data]:  # the top one last: it says that all are done
            os.chown(path, owner, owner, follow_symlinks=False)
