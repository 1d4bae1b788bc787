"""A file at an http or https address."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.message import Message
from email.utils import parsedate_to_datetime
from gzip import GzipFile
from http.client import HTTPResponse, IncompleteRead, RemoteDisconnected
from string import punctuation
from urllib import request
from urllib.error import HTTPError
from urllib.parse import quote, unquote, urlsplit

import fsspec

from rerail.schemas.errors import StepError
from rerail.workers.sources.batches import BATCH_BYTES
from rerail.workers.sources.locations.outages import is_missing, reporting_outages
from rerail.workers.sources.locations.storage import Read, StoredFile

WEB = ("http://", "https://")
_SILENT_SECONDS = 300


@dataclass(frozen=True)
class WebFile(StoredFile):
    url: str = field(repr=False)

    # A server may call the gzip of a .gz file its Content-Encoding, which a download undoes.
    may_arrive_unpacked = True

    @contextmanager
    def opened(self) -> Iterator[Read]:
        with self._downloaded() as download:
            try:
                yield download.read
            except StepError:
                self._check(download)
                raise
        self._check(download)

    @contextmanager
    def _downloaded(self) -> Iterator["_Download"]:
        with reporting_outages(self.name):
            response = _response(self.url, "GET", encoding="gzip")
        with response:
            yield _Download(self, response)

    def _check(self, download: "_Download") -> None:
        with reporting_outages(self.name):
            size, modified = _version(self.url)
        if size != self.size or (modified != self.modified and not self._comes_again(download)):
            raise self.changed()

    def _comes_again(self, first: "_Download") -> bool:
        """Some servers give each response a new version, so only the content can tell."""
        with self._downloaded() as second:
            while second.read(min(first.size - second.size, BATCH_BYTES)):
                pass
        return (first.size, first.checksum) == (second.size, second.checksum)


class _Download:
    """The body of a response, decoded. One that ends early is an outage, and no shorter file."""

    def __init__(self, file: WebFile, response: HTTPResponse) -> None:
        self.size = self.checksum = 0
        self._name = file.name
        encoding = _encoding(response.headers)
        if encoding not in ("identity", "gzip", "x-gzip"):
            raise StepError(f"{file.name} is sent in a Content-Encoding other than gzip.")
        is_plain = encoding == "identity"
        self._body = response if is_plain else GzipFile(fileobj=response)  # that has an end mark
        announced = file.size if response.length is None else response.length
        self._expected = announced if is_plain else 0

    def read(self, size: int) -> bytes:
        with reporting_outages(self._name):
            chunk = self._body.read(size)
            self.size += len(chunk)
            if len(chunk) < size and self.size < self._expected:
                raise IncompleteRead(b"")
        self.checksum = zlib.crc32(chunk, self.checksum)
        return chunk


def web_files(url: str, name: str) -> list[WebFile]:
    """The one at this address, unless the server answers 404."""
    with reporting_outages(name):
        try:
            return [WebFile(name, url.partition("?")[0], *_version(url), url)]
        except HTTPError as error:
            if is_missing(error):
                return []
            raise


def _version(url: str) -> tuple[int, str]:
    try:
        response = _response(url, "HEAD")
    except (HTTPError, RemoteDisconnected):  # as for an address that is signed for GET alone
        response = _response(url, "GET")
    with response:
        headers = response.headers
    size = headers.get("Content-Length", 0) if _encoding(headers) == "identity" else 0
    return int(size), headers.get("ETag") or _settled_time(headers)


def _settled_time(headers: Message) -> str:
    """It is in whole seconds, so a file that was modified just now may change again within one."""
    modified = headers.get("Last-Modified", "")
    with suppress(ValueError, TypeError):
        now = parsedate_to_datetime(headers["Date"]) if headers["Date"] else datetime.now(UTC)
        if now - parsedate_to_datetime(modified) <= timedelta(seconds=1):
            return ""
    return modified


def _encoding(headers: Message) -> str:
    return headers.get("Content-Encoding", "").lower() or "identity"


def _response(url: str, method: str, encoding: str = "identity") -> HTTPResponse:
    """Credentials do not follow a redirect to another server."""
    parts = urlsplit(url)
    origin = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
    handlers: list[request.BaseHandler] = [request.HTTPCookieProcessor()]
    if parts.username:
        passwords = request.HTTPPasswordMgrWithPriorAuth()
        user, password = unquote(parts.username), unquote(parts.password or "")
        passwords.add_password(None, origin, user, password, is_authenticated=True)
        handlers.append(request.HTTPBasicAuthHandler(passwords))
    target = quote(parts.path + (parts.query and f"?{parts.query}"), safe=punctuation)
    headers = {"User-Agent": "rerail", "Accept": "*/*", "Accept-Encoding": encoding}
    asking = request.Request(origin + target, headers=headers, method=method)
    for name, value in fsspec.config.conf.get("http", {}).get("headers", {}).items():
        asking.add_unredirected_header(name, value)
    try:
        response: HTTPResponse = request.build_opener(*handlers).open(
            asking, timeout=_SILENT_SECONDS
        )
    except HTTPError as error:
        error.close()
        raise
    return response
