import stat
import subprocess
from pathlib import Path

import pytest

from rerail import RerailError
from rerail.embedded import running_servers
from tests.embedded.support import both_answer, postmaster


@pytest.mark.parametrize("name", ["x" * 200, "my data", "a,b 'c' \"d\" $e %41 #?&=@;\\ é"])
def test_any_path_will_do(tmp_path, name):
    with running_servers(tmp_path / name) as servers:
        assert both_answer(servers)
        sockets = Path(servers.redis_url.removeprefix("unix://")).parent
        assert sockets.resolve() == tmp_path / name / "servers"
    assert not sockets.is_symlink()


def test_two_names_for_one_home_give_one_server(home, tmp_path):
    (tmp_path / "alias").symlink_to(home)
    with running_servers(home) as one, running_servers(tmp_path / "alias") as other:
        assert postmaster(one) == postmaster(other)


def test_only_their_own_folder_changes_permissions(home):
    modes = {home.parent: 0o700, home: 0o755, home / "servers": 0o777}
    for path, mode in modes.items():
        path.chmod(mode)
    with running_servers(home):
        assert [stat.S_IMODE(path.stat().st_mode) for path in modes] == [0o700, 0o755, 0o700]


def test_git_ignores_the_home(home):
    subprocess.run(["git", "init", "--quiet", home.parent], check=True)
    assert subprocess.check_output(["git", "status", "--porcelain"], cwd=home.parent) == b""


def test_git_still_sees_the_users_files_in_a_shared_home(tmp_path):
    subprocess.run(["git", "init", "--quiet", tmp_path], check=True)
    (tmp_path / "notes.txt").touch()
    with running_servers(tmp_path):
        status = subprocess.check_output(["git", "status", "--porcelain"], cwd=tmp_path)
    assert status == b"?? notes.txt\n"


def test_a_home_that_cannot_be_made_names_the_setting(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(RerailError, match="RERAIL_HOME"), running_servers(tmp_path / "file/home"):
        pass
