"""The private folder that holds the servers' data, sockets, logs and locks."""

import os
import re
from pathlib import Path
from typing import Self

from rerail.schemas.errors import RerailError

# A socket's path may take 103 bytes. asyncpg splits hosts at commas, and URLs escape the rest.
_FIT_FOR_SOCKETS = re.compile(r"[\w/.-]{1,85}", re.ASCII)


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.data = path / "data"
        self.draft = path / "data.draft"  # so that the data folder appears whole or not at all
        self.door_lock = path / "door.lock"  # commands arrive and leave one at a time
        self.users_lock = path / "users.lock"  # shared by the commands that use the servers
        self.keeper_lock = path / "keeper.lock"  # held for as long as the keeper lives
        self.keeper_log = path / "keeper.log"
        self.port_lock = path / "port.lock"  # shared by the commands that want a loopback port
        self.port_file = path / "port"
        self.password_file = path / "password"
        self.sockets = path  # where clients find them
        if not _FIT_FOR_SOCKETS.fullmatch(str(path)):
            status = path.stat()
            self.sockets = Path(f"/tmp/rerail-{status.st_uid}-{status.st_dev}-{status.st_ino}")

    @classmethod
    def inside(cls, home: Path) -> Self:
        home.mkdir(parents=True, exist_ok=True)
        is_all_ours = not any(home.iterdir())
        path = home.resolve() / "servers"
        path.mkdir(mode=0o700, exist_ok=True)
        _require_ours(path)
        path.chmod(0o700)  # the servers ask for no password: this is what keeps others out
        # A home that has other uses is not ours to hide from git.
        for folder in (path, home) if is_all_ours else (path,):
            (folder / ".gitignore").write_text("*\n")
        return cls(path)

    @property
    def port(self) -> int:
        return int(self.port_file.read_text())

    def link_sockets(self) -> None:
        """Give the folder a short name, if its own is no good for a socket."""
        if self.sockets == self.path:
            return
        if self.sockets.is_symlink():
            _require_ours(self.sockets)
            if self.sockets.readlink() == self.path:
                return
            self.sockets.unlink()
        self.sockets.symlink_to(self.path)

    def unlink_sockets(self) -> None:
        if self.sockets != self.path:
            self.sockets.unlink(missing_ok=True)

    def remove_sockets(self) -> None:
        """A killed server leaves its socket behind, which trips up tools that copy the folder."""
        self.unlink_sockets()
        for path in self.path.iterdir():
            if path.is_socket() or path.is_symlink():
                path.unlink()


def _require_ours(path: Path) -> None:
    if (owner := path.lstat().st_uid) != os.geteuid():
        raise RerailError(
            f"{path} belongs to another user (uid {owner}). "
            "Run as that user, or set RERAIL_HOME to a folder of your own."
        )
