"""Redis as it is set up in production: with passwords, an ACL, TLS and sentinels."""

import asyncio
from contextlib import ExitStack
from uuid import uuid4

import pytest
import redis
from dramatiq.brokers.redis import RedisBroker

import rerail
from rerail.broker import Broker
from rerail.schemas.errors import UnreachableError, UsageError
from tests.broker.support import assert_carries_messages, news, running_redis, serving
from tests.operations import certificates
from tests.operations.postgres_server import LOOPBACK, free_port

PASSWORD = "hunter2hunter2"
LIMITED_USERS = "user scriptless on >it ~* +@all -@scripting", "user keyless on >it ~app:* +@all"


@pytest.fixture(scope="module")
def places(tmp_path_factory):
    folder = tmp_path_factory.mktemp("redis")
    authority = certificates.authority(folder)
    certificate, client = (certificates.issue(authority, it) for it in ("server", "client"))
    password, trusted = f"requirepass {PASSWORD}", f"tls-ca-cert-file {authority.file}"
    with (
        running_redis(folder / "plain", password, *LIMITED_USERS) as plain,
        running_redis(
            folder / "cluster", "cluster-enabled yes", f"cluster-port {free_port()}"
        ) as cluster,
        running_redis(folder / "tls", password, "tls-auth-clients no", tls=certificate) as tls,
        running_redis(folder / "mutual", password, trusted, tls=certificate) as mutual,
    ):
        yield {
            "plain": f":{PASSWORD}@{LOOPBACK}:{plain}",
            "tls": f":{PASSWORD}@{LOOPBACK}:{tls}",
            "mutual": f":{PASSWORD}@{LOOPBACK}:{mutual}",
            "cluster": f"{LOOPBACK}:{cluster}",
            "bare": f"{LOOPBACK}:{plain}",
            "trust": f"ssl_ca_certs={authority.file}",
            "identity": f"ssl_certfile={client.file}&ssl_keyfile={client.key}",
        }


@pytest.mark.parametrize(
    "url",
    [
        "redis://{plain}/1?decode_responses=true",
        "redis://{plain}/2?socket_timeout=0.000001&max_connections=1",
        "redis://{plain}/3?protocol=2",
        "rediss://{tls}/0?{trust}",
        "rediss://{mutual}/0?{trust}&{identity}",
    ],
)
async def test_a_url_that_works(places, url):
    await assert_carries_messages(url.format(**places))


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("rediss://{tls}/0", "certificate is not trusted"),
        ("rediss://{mutual}/0?{trust}", "ssl_certfile"),
        ("redis://{tls}/0", "Write rediss://"),
        ("rediss://{plain}/0", "Write redis://"),
        ("redis://:not-it@{bare}/0", "password"),
        ("redis://{bare}/0", "password"),
        ("redis://{plain}/99", "database number"),
        ("redis://{plain}/zero", "not valid"),
        ("redis://{plain}/0?{trust}", "option"),
        ("rediss://{tls}/0?ssl_ca_certs=nowhere.pem", "ssl_ca_certs does not exist"),
        ("redis+sentinel://{plain}", "not valid"),
        ("http://{plain}", "not valid"),
        ("redis://scriptless:it@{bare}/0", "needs the rights"),
        ("redis://keyless:it@{bare}/0", "needs the rights"),
        ("redis+sentinel://{bare}/main?sentinel_password=" + PASSWORD, "no sentinel"),
        ("redis://{cluster}", "Cluster"),
    ],
)
async def test_a_url_that_cannot_work_ends_a_service_with_the_cause(servers, places, url, cause):
    urls = {"database_url": servers.database_url, "redis_url": url.format(**places)}
    with pytest.raises(UsageError, match=cause) as refusal:
        async with rerail.Client(**urls) as client:
            await client.work(asyncio.Event())
    assert PASSWORD not in str(refusal.value)


async def test_a_server_that_is_down_is_waited_for():
    async with Broker(f"redis://{LOOPBACK}:{free_port()}/0") as broker:
        with pytest.raises(UnreachableError, match="refused"):
            await broker.check()


async def test_the_rights_that_it_needs(places):
    rules = "on >secret ~dramatiq* ~rerail:* +@all -@dangerous +keys"
    dead = RedisBroker(url=f"redis://{places['plain']}/4")
    dead.client.execute_command("ACL", "SETUSER", "limited", *rules.split())
    url, heard = f"redis://limited:secret@{places['bare']}/4", asyncio.Queue()
    async with Broker(url) as broker:
        await broker.belong_to(uuid4())
        await broker.publish([news()])
        assert await broker.oldest("q")
    assert dead.do_fetch("q", 1)
    dead.client.zadd("dramatiq:__heartbeats__", {dead.broker_id: 1})
    dead.client.script_flush()
    async with serving(url, heard.put):
        await heard.get()
    assert dead.client.zscore("dramatiq:__heartbeats__", dead.broker_id) is None
    assert dead.do_qsize("q") == 0


async def test_no_message_is_lost_to_a_connection_that_ended_while_it_was_idle(places):
    url, heard = f"redis://{places['plain']}/5", asyncio.Queue()
    with redis.Redis.from_url(url) as admin:
        async with serving(url, heard.put) as broker:
            for number in 1, 2, 3:
                await broker.publish([news(number)])
                while await heard.get() != number:  # one may come twice
                    pass
                admin.client_kill_filter(_type="normal")
                admin.script_flush()


@pytest.mark.slow
async def test_sentinels_are_followed_to_a_new_master(tmp_path):
    heard = asyncio.Queue()
    login = f"requirepass {PASSWORD}", f"masterauth {PASSWORD}", "repl-diskless-sync-delay 0"
    with ExitStack() as exits, ExitStack() as first_master:
        master = first_master.enter_context(running_redis(tmp_path / "a", *login))
        exits.enter_context(running_redis(tmp_path / "b", *login, f"replicaof {LOOPBACK} {master}"))
        with redis.Redis(LOOPBACK, master, password=PASSWORD) as client:
            client.set("replicated", 1)
            while not client.wait(1, 100):
                pass
        settings = [f"monitor main {LOOPBACK} {master} 1", f"auth-pass main {PASSWORD}"]
        settings += ["down-after-milliseconds main 1000", "failover-timeout main 1000"]
        watching = ["requirepass watcher", *(f"sentinel {it}" for it in settings)]
        sentinel = exits.enter_context(running_redis(tmp_path / "c", *watching, is_sentinel=True))
        hosts = f"{LOOPBACK}:{free_port()},{LOOPBACK}:{sentinel}"
        url = f"redis+sentinel://:{PASSWORD}@{hosts}/main/2?sentinel_password=watcher"

        for wrong, cause in ("/main", "master"), ("=watcher", "password"):
            async with Broker(url.replace(wrong, f"{wrong}s")) as broker:
                with pytest.raises(UsageError, match=cause):
                    await broker.check()
        assert rerail.submit("run", "log", redis_url=url)
        async with serving(url, heard.put) as broker:
            await broker.publish([news(1)])
            assert await heard.get() == 1
            with redis.Redis(LOOPBACK, sentinel, password="watcher") as watcher:
                while not any(
                    it["master-link-status"] == "ok" for it in watcher.sentinel_slaves("main")
                ):
                    await asyncio.sleep(0.05)
            first_master.close()
            while heard.empty() or heard.get_nowait() != 2:
                broker.ring(*news(2)[:2])
                await asyncio.sleep(0.1)
