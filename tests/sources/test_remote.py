import gzip
import hashlib
import socket
import sys
import threading
import time
from contextlib import contextmanager
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qs, unquote, urlsplit

import fsspec
import pytest

from rerail.schemas.errors import StepError, UnreachableError
from tests.engine.conftest import shop
from tests.sources.test_parquet import parquet

__all__ = ["shop"]


class Bucket(BaseHTTPRequestHandler):
    """As much of S3 as reading takes. It is a plain web server too."""

    def do_GET(self):
        url, objects = urlsplit(self.path), self.server.objects
        key = unquote(url.path).removeprefix("/hush").lstrip("/")
        self.server.asked = self.headers
        if status := self.server.status:
            code = {403: "AccessDenied", 404: "NoSuchBucket"}.get(status, status)
            self.reply(
                status, f"<Error><Code>{code}</Code><Message>hush</Message></Error>".encode()
            )
        elif not key:
            self.reply(200, self.listing(parse_qs(url.query).get("prefix", [""])[0]))
        elif key not in objects:
            self.reply(404, b"")
        else:
            content = objects[key]
            first, _, last = self.headers.get("Range", "0-").removeprefix("bytes=").partition("-")
            if self.command == "GET":
                self.server.on_read(key)
            self.reply(200, content[int(first) : int(last or len(content)) + 1], etag(content))

    do_HEAD = do_GET

    def listing(self, prefix):
        entries = "".join(
            f"<Contents><Key>{key}</Key><Size>{len(body)}</Size><ETag>{etag(body)}</ETag></Contents>"
            for key, body in sorted(self.server.objects.items())
            if key.startswith(prefix)
        )
        return f"<ListBucketResult>{entries}</ListBucketResult>".encode()

    def reply(self, status, body, tag=""):
        self.send_response(status)
        headers = {"Content-Length": len(body), "ETag": tag, **self.server.headers}
        for name, value in (
            headers | (self.server.get_headers if self.command == "GET" else {})
        ).items():
            if value is not None:
                self.send_header(name, value() if callable(value) else value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body[: len(body) - self.server.cut])

    def log_message(self, *_):
        pass


def etag(content):
    return f'"{hashlib.sha256(content).hexdigest()}"'


@contextmanager
def serving():
    with ThreadingHTTPServer(("127.0.0.1", 0), Bucket) as server:
        server.objects, server.reads, server.headers, server.get_headers = {}, [], {}, {}
        server.status, server.cut = None, 0  # of every reply; the bytes that a body lacks
        server.on_read = server.reads.append
        server.address = f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture
def bucket(monkeypatch, tmp_path):
    with serving() as server:
        environment = {
            "AWS_ENDPOINT_URL": f"http://{server.address}",
            "AWS_ACCESS_KEY_ID": "dummy",
            "AWS_SECRET_ACCESS_KEY": "dummy",
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_CONFIG_FILE": str(tmp_path / "none"),
            "AWS_SHARED_CREDENTIALS_FILE": str(tmp_path / "none"),
            "NO_PROXY": "127.0.0.1",
            "BUCKET": "s3://hush",
        }
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setitem(fsspec.config.conf, "s3", {"endpoint_url": f"http://{server.address}"})
        # The client's own retries would only make the tests wait.
        monkeypatch.setenv("AWS_MAX_ATTEMPTS", "1")
        monkeypatch.setattr("s3fs.S3FileSystem.retries", 1)
        yield server


async def failure(folder, pattern):
    with pytest.raises(StepError) as raised:
        await folder.extract(pattern)
    return str(raised.value)


async def test_a_pattern_on_s3_loads_what_is_new_and_reads_nothing_else(folder, bucket):
    bucket.objects |= {
        "in/a.csv": b"n\n1\n",
        "in/b.jsonl.gz": gzip.compress(b'{"n":2}'),
        "in/c.parquet": parquet(n=[3]),
        "in/.upload": b"n\nbad\n",
        "out/d.csv": b"n\nbad\n",
    }
    result = await folder.extract("${BUCKET}/in/*", mode="new")
    assert result.values == ["1", "2", "3"]
    assert result.extraction.files[0].path == "${BUCKET}/in/a.csv"
    assert "hush" not in repr(result.extraction)

    bucket.reads.clear()
    assert (await folder.extract("${BUCKET}/in/*", mode="new")).extraction.columns is None
    assert bucket.reads == []

    bucket.objects["in/a.csv"] += b"4\n"
    assert (await folder.extract("${BUCKET}/in/*", mode="new")).values == ["4"]
    assert set(bucket.reads) == {"in/a.csv"}


@pytest.mark.parametrize("url", ["s3://hush/a.csv", "http://{}/a.csv"])
async def test_an_object_that_is_replaced_while_it_is_read_fails(folder, bucket, url):
    bucket.objects["a.csv"] = b"n\n1\n"
    bucket.on_read = lambda key: bucket.objects.update({key: b"n\n2\n"})
    assert "changed while it was being read" in await failure(folder, url.format(bucket.address))


async def test_errors_hold_no_value_from_the_environment(folder, bucket):
    assert await failure(folder, "${BUCKET}/a.csv") == "No file matches ${BUCKET}/a.csv."
    bucket.status = 403
    message = await failure(folder, "${BUCKET}/a.csv")
    assert message.startswith("Cannot read ${BUCKET}/a.csv: HTTP status 403.")
    assert "hush" not in message


@pytest.mark.parametrize("query", ["signature=secret", "secret", "secret/a=b"])
async def test_a_web_address_is_recorded_without_its_credentials(folder, bucket, query):
    bucket.objects["a.json"] = b'[{"n":1}]'
    url = f"http://me:secret@{bucket.address}/hush/a.json?{query}"
    result = await folder.extract(url)
    assert result.values == ["1"]
    assert result.extraction.files[0].path == f"http://{bucket.address}/hush/a.json"
    bucket.status = 403
    message = await failure(folder, url)
    assert "HTTP status 403" in message
    assert "secret" not in message


@pytest.fixture
async def loaded(folder, bucket):
    """The address of a file that has been loaded, so that "no files" would be no failure."""
    bucket.objects["in/a.csv"] = b"n\n1\n"
    await folder.extract("s3://hush/in/a.csv", mode="new")
    return {
        "web": f"http://{bucket.address}/in/a.csv",
        "s3": "s3://hush/in/a.csv",
        "s3*": "s3://hush/in/*",
    }


@pytest.mark.parametrize("kind", ["web", "s3", "s3*"])
async def test_only_a_404_means_that_a_file_is_missing(folder, bucket, loaded, kind):
    del bucket.objects["in/a.csv"]
    assert (await folder.extract(loaded[kind], mode="new")).extraction.columns is None
    for bucket.status, error in [
        (503, UnreachableError),
        (429, UnreachableError),
        (401, StepError),
    ]:
        with pytest.raises(error, match=f"HTTP status {bucket.status}"):
            await folder.extract(loaded[kind], mode="new")
    bucket.shutdown()
    bucket.server_close()
    with pytest.raises(UnreachableError, match=r"^Cannot reach \S+: \w*Connection\w+\.$"):
        await folder.extract(loaded[kind], mode="new")


async def test_a_folder_or_bucket_that_has_gone_is_not_an_empty_one(folder, bucket, loaded):
    bucket.status = 404
    patterns = [
        f"file://{folder.path}/in/*",
        f"file://{folder.path}/in/a.csv",
    ]
    for pattern in [*patterns, loaded["s3"], loaded["s3*"]]:
        with pytest.raises(StepError, match="its folder or bucket is not there"):
            await folder.extract(pattern, mode="new")
    (folder.path / "in").mkdir()
    for pattern in patterns:
        assert (await folder.extract(pattern, mode="new")).extraction.columns is None


@pytest.mark.parametrize("how", ["web", "web without length", "web in gzip", "s3"])
async def test_a_cut_download_is_an_outage(folder, bucket, loaded, how):
    bucket.objects["in/a.csv"], bucket.cut = b"n\n1\n22\n", 2
    bucket.get_headers = {"Content-Length": None} if how == "web without length" else {}
    if how == "web in gzip":
        bucket.objects["in/a.csv"] = gzip.compress(b"n\n1\n22\n")
        bucket.headers = {"Content-Encoding": "gzip"}
    with pytest.raises(UnreachableError):
        await folder.extract(loaded[how.split()[0]])


async def test_a_step_outlasts_a_short_outage(shop, bucket):
    bucket.objects["a.csv"], bucket.cut = b"n\n1\n22\n", 2
    bucket.on_read = lambda _: setattr(bucket, "cut", max(0, bucket.cut - 1))
    await shop.define(f"sources: {{t: {{file: 'http://{bucket.address}/a.csv'}}}}")
    execution = await shop.run("t")
    assert (execution.steps[0].attempts, await shop.rows("t")) == (2, [(1,), (22,)])


async def test_a_proxy_is_used(folder, bucket, monkeypatch):
    bucket.objects["a b.csv"] = b"n\n1\n"
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}/a b.csv"
        monkeypatch.setenv("HTTP_PROXY", f"http://{bucket.address}")
        with pytest.raises(UnreachableError):  # NO_PROXY has its host
            await folder.extract(url)
        monkeypatch.delenv("NO_PROXY")
        assert (await folder.extract(url)).values == ["1"]


@pytest.mark.parametrize("age", [0, 3600], ids=["now", "by a slow clock"])
async def test_a_file_that_is_always_just_modified(folder, bucket, loaded, age):
    requests = count()
    bucket.headers = {
        "ETag": None,
        "Last-Modified": lambda: formatdate(time.time() - age + next(requests), usegmt=True),
    }
    bucket.objects["in/a.csv"] = b"n\n2\n"
    assert (await folder.extract(loaded["web"])).values == ["2"]
    assert (await folder.extract(loaded["web"], mode="new")).extraction.columns is None


async def test_a_web_file_is_fetched_only_if_its_version_has_changed(folder, bucket):
    url, bucket.objects["a.csv"] = f"http://{bucket.address}/a.csv", b"n\n1\n"
    for bucket.headers in ({}, {"ETag": None, "Last-Modified": formatdate(0, usegmt=True)}):
        await folder.extract(url, mode="new")
        bucket.reads.clear()
        await folder.extract(url, mode="new")
        assert bucket.reads == []


@pytest.mark.parametrize(("name", "layers"), [("a.csv", 1), ("a.csv.gz", 1), ("a.csv.gz", 2)])
async def test_a_content_encoding_is_undone(folder, bucket, name, layers):
    content = gzip.compress(b"n\n1\n")
    bucket.objects[name] = gzip.compress(content) if layers == 2 else content
    bucket.headers = {"Content-Encoding": "gzip"}
    assert (await folder.extract(f"http://{bucket.address}/{name}")).values == ["1"]


@pytest.mark.parametrize("pattern", ["o/**", "o/**/*", "o/*/*"])
async def test_folder_markers_are_no_files(folder, bucket, pattern):
    bucket.objects |= {"o/": b"", "o/day/": b"", "o/day_$folder$": b"", "o/day/a.csv": b"n\n1\n"}
    bucket.objects["o/empty/"] = b""
    assert (await folder.extract(f"s3://hush/{pattern}")).values == ["1"]


async def test_credentials_are_sent_to_their_own_server_only(folder, bucket, monkeypatch):
    monkeypatch.setitem(fsspec.config.conf, "http", {"headers": {"X-Key": "secret"}})
    with serving() as other:
        other.objects["a.csv"] = b"n\n1\n"
        bucket.status, bucket.headers = 302, {"Location": f"http://{other.address}/a.csv"}
        assert (await folder.extract(f"http://me:p%40ss@{bucket.address}/a.csv")).values == ["1"]
    assert (bucket.asked["Authorization"], bucket.asked["X-Key"]) == (
        "Basic bWU6cEBzcw==",
        "secret",
    )
    assert (other.asked["Authorization"], other.asked["X-Key"]) == (None, None)


async def test_a_missing_backend_is_named(folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "gcsfs", None)
    assert "gcsfs" in await failure(folder, "gs://bucket/*.csv")
    assert "does not know its protocol" in await failure(folder, "s4://bucket/a.csv")


@pytest.mark.parametrize("written", ["${PLACE}/a.csv", "%s/a.csv?year=${PLACE}"])
async def test_a_variable_that_names_another_place_is_followed(
    folder, bucket, monkeypatch, written
):
    origin = f"http://{bucket.address}"
    bucket.headers = {"ETag": None, "Last-Modified": formatdate(0, usegmt=True)}
    for place, n in (origin, "1"), (f"{origin}/hush", "2"):
        monkeypatch.setenv("PLACE", place)
        bucket.objects["a.csv"] = f"n\n{n}\n".encode()
        result = await folder.extract(
            written.replace("%s", origin), mode="new", changed_files="add"
        )
        assert result.values == [n]
