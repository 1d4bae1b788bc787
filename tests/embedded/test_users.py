import os
import shutil

import pytest

from tests.embedded.support import ask, both_answer, postmaster, processes_in

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="only root can try other users")

NOBODY = 65534

# An ordinary user who may read, but not write, wherever the tests and their Python are.
AS_ORDINARY_USER = [
    "setpriv",
    f"--reuid={NOBODY}",
    f"--regid={NOBODY}",
    "--clear-groups",
    "--securebits=+no_setuid_fixup",
    "--inh-caps=+dac_read_search",
    "--ambient-caps=+dac_read_search",
]


def only_on_path(folder, *programs):
    folder.mkdir()
    for program in programs:
        (folder / program).symlink_to(shutil.which(program))
    return os.environ | {"PATH": str(folder)}


def test_an_ordinary_user_runs_them(tmp_path, command):
    os.chown(tmp_path, NOBODY, NOBODY)
    user = command(tmp_path, prefix=AS_ORDINARY_USER)
    servers = user.servers()
    assert both_answer(servers)
    assert postmaster(servers).uids().real == NOBODY
    user.leave()
    assert processes_in(tmp_path) == []


def test_root_leaves_another_users_home_alone(home, command):
    os.chown(home / "servers", NOBODY, NOBODY)
    assert f"belongs to another user (uid {NOBODY})" in command(home).error()


def test_root_without_user_namespaces_keeps_its_data_when_it_gets_them(tmp_path, command):
    home = tmp_path / "home"
    user = command(home, env=only_on_path(tmp_path / "bin", "setpriv"))
    servers = user.servers()
    assert postmaster(servers).uids().real == NOBODY
    ask(servers, "create table kept as select 42 as answer")
    user.leave()
    assert ask(command(home).servers(), "table kept") == 42


def test_root_can_work_below_another_users_private_folder(home, command):
    os.chown(home.parent, 1000, 1000)
    home.parent.chmod(0o700)
    assert both_answer(command(home).servers())


def test_root_with_no_way_to_change_user_is_told_what_to_do(home, tmp_path, command):
    error = command(home, env=only_on_path(tmp_path / "bin")).error()
    assert error.startswith("PostgreSQL does not run as root")
    assert error.count("\n") == 1
