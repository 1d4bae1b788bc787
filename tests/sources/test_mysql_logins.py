"""A URL's options are followed or refused, and no error shows a part of it."""

import asyncio
from urllib.parse import quote

import pytest
import uvloop

from rerail.schemas.errors import StepError, UnreachableError
from rerail.workers.sources.database.mysql.remote import connected
from tests.operations import certificates
from tests.operations.postgres_server import LOOPBACK, free_port
from tests.sources.mariadb_server import app

__all__ = ["app"]


@pytest.fixture(params=[asyncio.run, uvloop.run], ids=["asyncio", "uvloop"])
def login(request, app, monkeypatch):
    """Gives "TLS", "plain", or the text of the error, which starts with "later" if it may pass."""

    async def cipher():
        async with connected("${APP_URL}", app.server.folder) as remote:
            return (await remote.select("show status like 'Ssl_cipher'"))[0][1]

    def attempt(options="", url=None):
        monkeypatch.setenv("APP_URL", f"{url or app.url}?{options}")
        try:
            return "TLS" if request.param(cipher()) else "plain"
        except (StepError, UnreachableError) as error:
            said = "later: " * isinstance(error, UnreachableError) + str(error)
        assert "${APP_URL}" in said
        assert not [it for it in (app.name, app.password, LOOPBACK, "hunter") if it in said]
        return said

    return attempt


def test_options(login, app, tmp_path):
    stranger = certificates.authority(tmp_path).file
    for options, expected in {
        "": "TLS",
        "ssl-mode=disabled&charset=utf8mb4": "plain",
        "sslMode=REQUIRED": "TLS",
        "ssl_mode=VERIFY_IDENTITY&ssl_ca=authority.crt": "TLS",
        "socket=socket": "plain",
        "socket=socket&ssl-mode=REQUIRED": "TLS",
        "socket=socket&ssl-ca=authority.crt": "TLS",
        f"ssl-ca={stranger}": "not trusted",
        f"ssl-ca={stranger}&ssl-mode=REQUIRED": "not trusted",
        "ssl-mode=VERIFY_IDENTITY": "not trusted",
        "ssl-mode=VERIFY_CA": "needs ssl-ca",
        "ssl-mode=DISABLED&ssl-ca=authority.crt": "contradicts",
        "ssl-mode=REQUIRED&sslmode=DISABLED": "exactly one value",
        "ssl-mode=hunter": "must be one of",
        "ssl-ca=hunter.crt": "ssl-ca cannot be read: No such file",
        "ssl-cert=log": "ssl-cert or ssl-key cannot be read: it is not valid",
        "ssl-key=server.key": "needs ssl-cert",
        "useSSL=true": "option useSSL is not known",
        "password:hunter": "An option in the URL is not known",
        "charset=latin1": "Take charset out",
    }.items():
        said = login(options)
        assert said == expected if expected in ("TLS", "plain") else expected in said, options
        assert not said.startswith("later")
    by_name = app.url.replace(LOOPBACK, "localhost")
    assert "another host name" in login("ssl-mode=VERIFY_IDENTITY&ssl-ca=authority.crt", by_name)


def test_a_client_certificate(login, app):
    certificates.issue(app.server.authority, "client")
    app.sql(f"alter user {app.name} require x509")
    assert "The login was refused" in login()
    assert login("ssl-cert=client.crt&ssl-key=client.key") == "TLS"


def test_a_server_without_tls(login, app):
    with app.server.restarted(tls=False):
        assert login() == "plain"
        for options in "ssl-mode=REQUIRED", "ssl-ca=authority.crt":
            assert "offers no TLS" in login(options)


def test_only_an_outage_is_retried(login, app):
    password = "hunter2 é@/?#:%"
    app.sql(f"alter user {app.name} identified by '{password}'")
    url = app.url.replace(app.password, quote(password, safe=""))
    assert login(url=url) == "TLS"
    assert login().startswith("Cannot use MySQL at ${APP_URL}: The login was refused")
    assert "does not exist" in login(url=f"{url}_other")
    for unescaped in password, "12/hunter", "12?hunter=", "12#hunter":
        assert "percent-encode" in login(url=app.url.replace(app.password, unescaped))
    closed = url.replace(f":{app.server.port}/", f":{free_port()}/")
    assert login(url=closed) == "later: Cannot reach MySQL at ${APP_URL}: Connection refused."
    for change, expected in [("password expire", "SET PASSWORD"), ("account lock", "is locked")]:
        app.sql(f"alter user {app.name} {change}")
        assert expected in login(url=url)


@pytest.mark.parametrize("mode", ["disabled", "required"])
def test_rows_come_in_small_batches_however_many_wait(app, tmp_path, mode):
    async def sizes():
        async with connected(f"{app.url}?ssl-mode={mode}", tmp_path) as remote:
            select = "select seq, repeat('x', 1000) from seq_1_to_60000"
            return [len(rows) async for rows in remote.stream(select)]

    found = uvloop.run(sizes())
    assert sum(found) == 60_000
    assert max(found) < 1500
