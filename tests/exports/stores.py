"""An S3 and an FTP server on the loopback address, each with an empty place `${STORE}`."""

import logging
import socket
import threading
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from urllib.parse import quote

import fsspec
import pytest
from werkzeug.serving import make_server
from werkzeug.wrappers import Request, Response

SECRET = "hush"  # in the keys, the password and the buckets' names
HANG_UP = 444
_BUCKETS = count()


class S3:
    """Moto's. `fault(request)` may give a status to answer with instead, or HANG_UP."""

    def __init__(self):
        from moto.moto_server.werkzeug_app import create_backend_app

        self._moto, self.fault = create_backend_app("s3"), lambda request: None

    def __call__(self, environ, start_response):
        request = Request(environ)
        if request.headers.get("X-Test") or not (status := self.fault(request)):
            return self._moto(environ, start_response)
        request.get_data()
        if status == HANG_UP:
            environ["werkzeug.socket"].shutdown(socket.SHUT_RDWR)
        body = f"<Error><Code>{status}</Code><Message>{SECRET}</Message></Error>"
        return Response(body, status)(environ, start_response)

    def ask(self, method, path="", **options):
        headers = {"X-Test": "yes", "Authorization": "AWS4-HMAC-SHA256 Credential=a/b/us-east-1/s3"}
        client = self._moto.test_client()
        return client.open(
            quote(f"/{self.bucket}{path}"), method=method, headers=headers, **options
        )

    def names(self):
        listing = self.ask("GET").text.split("<Key>")[1:]
        return [entry.partition("</Key>")[0] for entry in listing]

    def read(self, name):
        return self.ask("GET", f"/{name}").data

    def write(self, name, content):
        self.ask("PUT", f"/{name}", data=content)

    def delete(self, name):
        self.ask("DELETE", f"/{name}")


class Ftp:
    def __init__(self, root: Path):
        self.root = root

    def names(self):
        return [str(it.relative_to(self.root)) for it in self.root.rglob("*") if it.is_file()]

    def read(self, name):
        return (self.root / name).read_bytes()

    def write(self, name, content):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_bytes(content)

    def delete(self, name):
        (self.root / name).unlink()


def delivered(store):
    return {name: store.read(name) for name in store.names() if ".rerail-undo/" not in name}


def kept(store):
    return sorted(store.read(name) for name in store.names() if ".rerail-undo/" in name)


@contextmanager
def _running(serve, stop):
    thread = threading.Thread(target=serve)
    thread.start()
    try:
        yield
    finally:
        stop()
        thread.join()


@pytest.fixture
def s3(monkeypatch, tmp_path, caplog):
    caplog.set_level(logging.ERROR, "werkzeug")
    store = S3()
    store.bucket = f"{SECRET}-{next(_BUCKETS)}"
    server = make_server("127.0.0.1", 0, store, threaded=True)
    endpoint = f"http://127.0.0.1:{server.server_port}"
    environment = {
        "AWS_ENDPOINT_URL": endpoint,
        "AWS_ACCESS_KEY_ID": f"{SECRET}-id",
        "AWS_SECRET_ACCESS_KEY": f"{SECRET}-key",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": str(tmp_path / "none"),
        "AWS_SHARED_CREDENTIALS_FILE": str(tmp_path / "none"),
        "AWS_MAX_ATTEMPTS": "1",  # the client's own retries would only make the tests wait
        "NO_PROXY": "127.0.0.1",
        "STORE": f"s3://{store.bucket}",
    }
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setitem(fsspec.config.conf, "s3", {"endpoint_url": endpoint})
    monkeypatch.setattr("s3fs.S3FileSystem.retries", 1)
    store.ask("PUT")
    with _running(lambda: server.serve_forever(0.01), server.shutdown):
        yield store


@pytest.fixture
def ftp(monkeypatch, tmp_path):
    from pyftpdlib.authorizers import DummyAuthorizer
    from pyftpdlib.handlers import FTPHandler
    from pyftpdlib.ioloop import IOLoop
    from pyftpdlib.servers import FTPServer

    class Handler(FTPHandler):
        authorizer = DummyAuthorizer()

    def serve():
        while not stopped.is_set():
            server.ioloop.loop(0.01, blocking=False)
        server.close_all()

    (root := tmp_path / "ftp").mkdir()
    Handler.authorizer.add_user("me", SECRET, str(root), perm="elradfmw")
    server, stopped = FTPServer(("127.0.0.1", 0), Handler, IOLoop()), threading.Event()
    monkeypatch.setenv("STORE", f"ftp://me:{SECRET}@127.0.0.1:{server.address[1]}")
    with _running(serve, stopped.set):
        yield Ftp(root)


@pytest.fixture(params=["s3", "ftp"])
def store(request):
    return request.getfixturevalue(request.param)
