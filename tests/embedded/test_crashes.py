import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import asyncpg
import psutil
import pytest

from rerail import RerailError
from rerail.embedded import running_servers
from tests.embedded.support import (
    ask,
    both_answer,
    is_gone,
    postmaster,
    processes_in,
    redis_process,
    wait_until,
)


def kill(*processes):
    for process in processes:
        process.kill()
    wait_until(lambda: all(map(is_gone, processes)))


def test_a_killed_command_leaves_no_servers_behind(home, command):
    user = command(home)
    keeper = postmaster(user.servers()).parent()
    user.kill()
    wait_until(lambda: is_gone(keeper))
    assert processes_in(home) == []


@pytest.mark.parametrize("victim", [postmaster, redis_process])
def test_a_killed_server_comes_back_while_it_is_in_use(home, victim):
    with running_servers(home) as servers:
        ask(servers, "create table kept as select 42 as answer")
        kill(victim(servers))
        wait_until(lambda: both_answer(servers))
        assert ask(servers, "table kept") == 42
    assert processes_in(home) == []


def test_a_query_that_outlives_its_killed_server_does_not_block_the_restart(home):
    endless = "do $$ begin loop end loop; end $$"
    is_running = f"select count(*) from pg_stat_activity where query = '{endless}'"
    with ThreadPoolExecutor() as threads, running_servers(home) as servers:
        query = threads.submit(ask, servers, endless)
        wait_until(lambda: ask(servers, is_running))
        kill(postmaster(servers))
        wait_until(lambda: both_answer(servers))
        assert isinstance(query.exception(), asyncpg.PostgresConnectionError)


def test_the_next_command_takes_over_from_a_killed_keeper(home, command):
    user = command(home)
    servers = user.servers()
    ask(servers, "create table kept as select 42 as answer")
    kill(postmaster(servers).parent())
    user.kill()
    with running_servers(home) as servers:
        assert ask(servers, "table kept") == 42
    assert processes_in(home) == []


def test_the_last_command_tidies_up_after_a_killed_keeper(home):
    with running_servers(home) as servers:
        kill(postmaster(servers).parent())
    assert processes_in(home) == []


def test_a_start_that_was_killed_during_initdb_is_made_again(tmp_path, command):
    user = command(tmp_path)
    wait_until((tmp_path / "servers/data.draft/global/pg_control").exists)
    [keeper] = psutil.Process(user.pid).children()
    kill(psutil.Process(user.pid), keeper)
    with running_servers(tmp_path) as servers:
        assert both_answer(servers)
    assert processes_in(tmp_path) == []


def test_a_process_that_took_over_an_old_pid_is_left_alone(home):
    waiting = [sys.executable, "-c", "import sys; sys.stdin.read()"]
    with subprocess.Popen(waiting, stdin=subprocess.PIPE) as bystander:
        for name in ("data/postmaster.pid", ".s.PGSQL.5432.lock"):
            (home / "servers" / name).write_text(f"{bystander.pid}\n")
        with running_servers(home) as servers:
            assert both_answer(servers)
        assert bystander.poll() is None


def test_a_server_that_cannot_start_says_why(home):
    (home / "servers/data/postgresql.auto.conf").write_text("shared_buffers = plenty\n")
    with pytest.raises(RerailError) as caught, running_servers(home):
        pass
    heading, *lines = str(caught.value).splitlines()
    assert heading.endswith(f"From {home}/servers/postgresql.log:")
    assert 'invalid value for parameter "shared_buffers"' in lines[0]
    assert processes_in(home) == []


def test_a_failed_redis_takes_postgresql_down_with_it(home):
    (home / "servers/redis.sock").mkdir()
    with pytest.raises(RerailError, match=r"(?s)embedded Redis.*in use"), running_servers(home):
        pass
    assert processes_in(home) == []
