from base64 import b64encode
from urllib.parse import urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rerail.settings import Servers
from rerail.workers.hooks.masking import Secrets
from rerail.workers.hooks.transcript import FIRST_LINES, LAST_LINES, MAX_LINE, Transcript

SERVERS = Servers("postgresql://me:s3%2Fcret@db/shop", "unix:///run/redis?password=hunter2&db=1")


async def test_every_kind_of_output_is_kept_in_order_despite_a_crash(bench):
    await bench.failure(r"""
        import ctypes, logging, os, sys
        def run(ctx):
            print("out é")
            print("err", file=sys.stderr)
            logging.getLogger("books").info("noted")
            ctypes.CDLL(None).puts(b"from C")
            os.system("echo from a child > /dev/stderr")
            os.write(1, b"nul \0 bad \xff\r\nunfinished")
            os._exit(1)
    """)
    assert await bench.logs() == [
        *("out é", "err", "INFO books: noted", "from C", "from a child"),
        *("nul � bad �", "unfinished"),
    ]


async def test_a_flood_keeps_its_start_and_its_end(bench):
    await bench.call("def run(ctx): print('x' * 10**7, *range(10**5), sep='\\n')")
    first, *lines = await bench.logs()
    assert first.endswith("x…") and len(first) <= MAX_LINE
    assert lines[: FIRST_LINES - 1] == [str(n) for n in range(FIRST_LINES - 1)]
    assert lines[FIRST_LINES - 1 :] == [
        "… 89,901 lines left out …",
        *map(str, range(10**5 - LAST_LINES, 10**5)),
    ]


async def test_secrets_are_masked_in_logs_and_errors(bench, servers, monkeypatch):
    monkeypatch.setenv("CRM_URL", "postgresql://crm:open-sesame@crm/db")
    monkeypatch.setenv("KEY", "first line\nsecond\\line")
    jobs = """
        import os
        def run(ctx):
            url, key = os.environ["CRM_URL"], os.environ["KEY"]
            print(url, url[17:28], [key], key, sep="\\n")
            raise ValueError(os.environ["RERAIL_DATABASE_URL"] + " " + key)
    """
    error = await bench.failure(jobs, variables=("CRM_URL", "KEY", "UNSET"))
    assert await bench.logs() == ["***", "***", "['***']", "***", "***"]
    assert urlsplit(servers.database_url).password not in error
    assert ":***@" in error and error.endswith(" ***")


def test_the_token_and_a_secret_in_a_url_are_masked(monkeypatch):
    monkeypatch.setenv("KEY", "a/b+c d=")
    monkeypatch.setenv("RERAIL_TOKEN", "sesame")
    text = "401 for /v1/a/b%2Bc%20d%3D?key=a%2Fb%2Bc+d%3D, sesame"
    assert Secrets(SERVERS, ["KEY"]).shown(text, 100) == "401 for /v1/***?key=***, ***"


@given(st.integers(0, 40))
def test_a_cut_never_leaves_part_of_a_secret(limit):
    shown = Secrets(SERVERS, ()).shown("..........s3/cret..hunter2..........", limit)
    assert set(shown) <= set(".*…")


async def test_a_secret_is_masked_however_the_output_is_split():
    output, saved = "é hunter2\n".encode(), []

    async def save(lines):
        saved.extend(lines)

    transcript = Transcript(Secrets(SERVERS, ()), save)
    for split in range(len(output)):
        transcript.add(output[:split])
        transcript.add(output[split:])
    await transcript.close()
    assert saved == ["é ***"] * len(output)


@pytest.mark.parametrize("user", ["a", "ab", "abc"])
def test_a_secret_in_base64_is_masked(monkeypatch, user):
    monkeypatch.setenv("API_TOKEN", "open-sesame-now")
    login = b64encode(f"{user}:open-sesame-now".encode()).decode()
    before, mask, after = Secrets(Servers("", ""), []).shown(login, 100).partition("***")
    assert (mask, len(before + after) <= 12) == ("***", True)
