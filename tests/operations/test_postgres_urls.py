"""URLs as hosted services print them, and URLs that cannot work."""

import asyncio
import re
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import asyncpg
import pytest

from rerail import Client
from rerail.connection import ConnectError, connect
from rerail.postgres import Database, Query
from rerail.schemas.errors import UnreachableError, UsageError
from rerail.settings import Servers
from tests.conftest import execute
from tests.engine.harness import open_shop
from tests.operations import certificates
from tests.operations.postgres_server import LOOPBACK, free_port, running_postgres

NEON = "sslmode=require&channel_binding=require"
IS_ENCRYPTED = "select ssl from pg_stat_ssl where pid = pg_backend_pid()"


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    rules = ["hostssl all by_certificate all cert", "hostssl all nobody all trust"]
    with running_postgres(tmp_path_factory.mktemp("hosted"), tls=True, rules=rules) as server:
        yield server


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    with running_postgres(tmp_path_factory.mktemp("plain")) as server:
        yield server


@pytest.fixture(scope="module")
def url(hosted):
    return hosted.new_database()


@pytest.fixture(autouse=True)
def _without_the_developers_certificates(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("SSL_CERT_FILE", str(certificates.authority(tmp_path).file))


@pytest.fixture
def trusted(hosted, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(hosted.authority.file))


async def answer(url, sql):
    connection = await connect(url, "test")
    try:
        return await connection.fetchval(sql)
    finally:
        connection.terminate()


async def refusal(url):
    with pytest.raises(ConnectError) as caught:
        await connect(url, "test")
    assert not caught.value.may_pass, caught.value
    assert not re.search("test_|hush", str(caught.value))
    return str(caught.value)


@pytest.mark.parametrize(
    "options",
    [
        NEON,
        "channel_binding=prefer&gssencmode=disable&sslsni=1&sslcompression=0",
        "sslmode=verify-full&sslrootcert=system",
        "sslrootcert=system&ssl_min_protocol_version=TLSv1.3",
        "ssl=true&client_encoding=UTF8&connect_timeout=0",
        "requiressl=1&keepalives=0&target_session_attrs=read-write",
    ],
)
async def test_it_connects(url, trusted, options):
    assert await answer(f"{url}?{options}", IS_ENCRYPTED)


@pytest.mark.parametrize(
    ("options", "setting", "value"),
    [
        ("application_name=mine&fallback_application_name=other", "application_name", "mine"),
        ("fallback_application_name=other", "application_name", "other"),
        ("options=-c%20work_mem%3D5MB", "work_mem", "5MB"),
        ("search_path=mine", "search_path", "mine"),
    ],
)
async def test_settings_reach_the_server(url, options, setting, value):
    assert await answer(f"{url}?{options}", f"show {setting}") == value


async def test_keepalives_reach_the_socket(url):
    options = "keepalives=1&keepalives_interval=7&keepalives_count=3"
    connection = await connect(f"{url}?{options}", "test")
    names = (socket.TCP_KEEPINTVL, socket.TCP_KEEPCNT)
    assert [connection.socket.getsockopt(socket.IPPROTO_TCP, it) for it in names] == [7, 3]
    connection.terminate()


async def test_the_query_may_hold_the_port_and_a_service_the_rest(url, tmp_path):
    it = urlsplit(url)
    assert await answer(url.replace(f":{it.port}", "") + f"?port={it.port}", "select 1")
    (tmp_path / ".pg_service.conf").write_text(
        f"[mine]\nhost={LOOPBACK}\nport={it.port}\nuser={it.username}\npassword={it.password}\n"
        "[strict]\nchannel_binding=require\n"
    )
    assert await answer("postgresql://?service=mine", "select current_user") == it.username
    assert "not trusted" in await refusal(f"{url}?service=strict")


async def test_a_silent_host_does_not_hide_the_next(url):
    with socket.create_server((LOOPBACK, 0)) as silent:
        both = url.replace("@", f"@{LOOPBACK}:{silent.getsockname()[1]},")
        assert await answer(f"{both}?connect_timeout=1", "select 1")


async def test_a_role_logs_in_by_its_certificate(hosted, trusted):
    execute(hosted.admin_url(), "create role by_certificate login")
    own = certificates.issue(hosted.authority, "by_certificate")
    url = hosted.admin_url().replace("admin", "by_certificate") + "?sslrootcert=system"
    assert await answer(f"{url}&sslcert={own.file}&sslkey={own.key}", IS_ENCRYPTED)
    assert "sslcert" in await refusal(url)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (NEON, "certificate is not trusted"),
        ("sslrootcert=system&sslmode=require", "certificate is not trusted"),
        ("sslmode=disable&channel_binding=require", "contradicts sslmode=disable"),
        ("sslmode=disable", "without TLS"),
        ("sslmode=verify-full", "set sslrootcert"),
        ("sslmode=verify-ca&sslrootcert=/hush", "sslrootcert cannot be read"),
        (f"sslmode=require&sslrootcert={__file__}", "sslrootcert"),
        ("sslmode=hush", "sslmode must be one of"),
        ("sslnegotiation=direct", "sslnegotiation=direct needs"),
        ("gssencmode=require", "gssencmode"),
        ("require_auth=scram-sha-256", "require_auth"),
        ("oauth_client_secret=hush", "oauth_client_secret"),
        ("connect_timeout=hush", "connect_timeout must be"),
        ("keepalives_count=1000", "keepalives_count must be"),
        ("target_session_attrs=hush", "target_session_attrs"),
        ("service=hush", "service"),
        ("dbname=hush", "dbname contradicts"),
        ("pgbouncer=true", "option pgbouncer"),
        ("search_path=mine&work_mem=hush", "option work_mem"),
        ("options=-c%20max_connections%3D1", "option max_connections"),
        ("log_statement=all", "option log_statement"),
        ("options=hush", "option options"),
        ("hush", "not valid"),
    ],
)
async def test_an_option_that_cannot_work_is_named(url, options, cause):
    assert cause in await refusal(f"{url}?{options}")


async def test_every_option_of_libpq_is_honoured_or_named(url, plain):
    """None may reach the server as a setting, for it may be a secret."""
    program = (
        "import ctypes, itertools, sys\n"
        "defaults = ctypes.CDLL(sys.argv[1]).PQconndefaults\n"
        "defaults.restype = ctypes.POINTER(ctypes.c_char_p * 7)\n"
        "print(*map(bytes.decode, itertools.takewhile(bool, (it[0] for it in defaults()))))"
    )
    library = next((plain.programs.parent / "lib").glob("libpq.*[oi]*"))
    names = subprocess.check_output([sys.executable, "-c", program, library], text=True).split()
    assert "channel_binding" in names
    for name in set(names) - {"options"}:
        try:
            await answer(f"{url}?{name}=1", "select 1")
        except ConnectError as error:
            assert re.search(rf"(?<!URL's )option {name}|in {name}", str(error)), name


async def test_the_environment_may_ask_for_protection(url, monkeypatch, tmp_path):
    monkeypatch.setenv("PGCHANNELBINDING", "require")
    assert "in place of channel_binding" in await refusal(url)
    monkeypatch.setenv("PGGSSENCMODE", "require")
    assert "gssencmode" in await refusal(url)
    with pytest.raises(ConnectError, match="No such file"):  # they do not apply to a socket
        await connect(f"postgresql:///db?host={tmp_path}", "test")


async def test_a_login_that_cannot_work_is_explained(hosted, plain, url, trusted):
    it = urlsplit(url)
    assert "password is wrong" in await refusal(url.replace(it.password, "hush"))
    assert "password is wrong" in await refusal(url.replace(f":{it.password}", ""))
    assert "role does not exist" in await refusal(url.replace(it.username, "nobody", 1))
    assert "database does not exist" in await refusal(f"{url}hush")
    assert "not valid" in await refusal(url.replace(it.password, "12/hush"))
    assert "another host" in await refusal(f"{url.replace(LOOPBACK, 'localhost')}?{NEON}")
    assert "offers no TLS" in await refusal(f"{plain.admin_url()}?sslmode=require")
    closed = hosted.new_database()
    execute(closed, f"revoke all on database {urlsplit(closed).username} from public, current_user")
    assert "CONNECT" in await refusal(closed)


async def test_a_server_that_is_down_or_full_is_one_to_wait_for(plain):
    with pytest.raises(UnreachableError, match="Connection refused"):
        await Database(f"postgresql://me@{LOOPBACK}:{free_port()}/db").fetch(Query("select"))
    url = plain.new_database()
    execute(plain.admin_url(), f"alter role {urlsplit(url).username} connection limit 0")
    with pytest.raises(UnreachableError, match="too many connections"):
        await Database(url).fetch(Query("select"))


async def test_running_services_wait_for_their_password_to_come_back(
    plain, servers, tmp_path, caplog
):
    it = urlsplit(url := plain.new_database())
    admin = await asyncpg.connect(plain.admin_url())
    async with open_shop(Servers(url, servers.redis_url), tmp_path) as shop:
        await shop.define("queries: {q: {sql: select random()}}")
        await shop.run("q")
        await admin.execute(
            f"alter role {it.username} password 'other'; commit;"
            "select pg_terminate_backend(pid) from pg_stat_activity"
            f" where usename = '{it.username}' and application_name = 'rerail'"
        )
        async with asyncio.timeout(30):
            while "password is wrong" not in caplog.text:
                await asyncio.sleep(0.02)
        with pytest.raises(UsageError, match="password is wrong"):
            await Database(url).fetch(Query("select"))
        await admin.execute(f"alter role {it.username} password '{it.password}'")
        await shop.run("q")
    admin.terminate()
    assert "Traceback" not in caplog.text


async def test_the_ledger_a_source_and_a_destination_take_the_same_urls(
    hosted, trusted, servers, tmp_path, monkeypatch
):
    options = f"{NEON}&connect_timeout=10&keepalives_idle=30&application_name=mine"
    own, far = hosted.new_database(), hosted.new_database()
    execute(far, "create table t as select 1 as id")
    monkeypatch.setenv("FAR", f"{far}?{options}")
    async with open_shop(Servers(own, servers.redis_url), tmp_path, services=False) as shop:
        await shop.define("""
            sources: {t: {postgres: "${FAR}", table: t}}
            tracks: {all: {roots: [t], replicate: {connection: "${FAR}", schema: mirror}}}
        """)
        async with Client(database_url=f"{own}?{options}", redis_url=servers.redis_url) as client:
            shop.client = client
            async with shop.services():
                await shop.run("all")
            assert await answer(far, "select id from mirror.t") == 1
            monkeypatch.setenv("FAR", f"{far}?gssencmode=require")
            async with shop.services():
                for name in ("t", "all"):
                    assert "gssencmode" in (await shop.run(name, expect="failed")).error


@pytest.mark.parametrize("service", ["worker", "coordinator", "serve --port 0"])
def test_a_service_ends_with_the_cause(url, servers, service, monkeypatch):
    monkeypatch.setenv("RERAIL_DATABASE_URL", url.replace(urlsplit(url).password, "hush"))
    monkeypatch.setenv("RERAIL_REDIS_URL", servers.redis_url)
    command = [sys.executable, "-m", "rerail", *service.split()]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert ended.returncode == 2
    assert "password is wrong" in ended.stderr
    assert not re.search("hush|Traceback", ended.stdout + ended.stderr)


async def test_so_does_one_that_may_not_create_its_tables(plain, servers, tmp_path):
    url = plain.new_database().rpartition("/")[0] + "/postgres"
    async with Client(database_url=url, redis_url=servers.redis_url) as client:
        with pytest.raises(UsageError, match="GRANT CREATE"):
            await client.coordinate(asyncio.Event())
