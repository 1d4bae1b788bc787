"""Keeping secrets out of what hooks print and raise."""

import json
import os
import re
from base64 import b64encode, urlsafe_b64encode
from collections.abc import Iterable, Iterator
from functools import cached_property
from urllib.parse import quote, quote_plus, unquote

from rerail.settings import Servers

MASK = "***"

_PASSWORD = re.compile(r"://[^:/@]*:(.+)@|[?&]password=([^&]+)")
_IN_A_REQUEST = re.compile(
    r"([?&][\w.%\[\]-]+=)[^&\s'\"]+|(://[^:/@\s]*:)[^/\s]+(?=@)|\b(Bearer |Basic )[\w.~+/=-]{16,}"
)
# By how a name ends. A shorter value is more likely a setting, such as a SORT_KEY.
_SHORTEST_CREDENTIAL = {"TOKEN": 8, "SECRET": 8, "PASSWORD": 8, "KEY": 16}
_SHORTEST_IN_BASE64 = 6  # bytes. Fewer would turn up in other text


class Secrets:
    """The servers' passwords, a project's variables, and the environment's credentials."""

    def __init__(
        self, servers: Servers, variables: Iterable[str], *, in_any_request: bool = False
    ) -> None:
        """With `in_any_request`, also every URL's password and query, and a header's login."""
        self._in_any_request = in_any_request
        self._urls = [servers.database_url, servers.redis_url]
        self._values = [os.environ.get(name, "") for name in (*variables, "RERAIL_TOKEN")]

    def add(self, values: Iterable[str]) -> None:
        self._values += values
        vars(self).pop("_forms", None)

    def shown(self, text: str, limit: int) -> str:
        """Masked, fit for PostgreSQL, and of about `limit` characters at most."""
        is_cut = len(text) > limit
        text = text[:limit]
        for form in self._forms:
            text = text.replace(form, MASK)
        if self._in_any_request:
            text = _IN_A_REQUEST.sub(rf"\1\2\3{MASK}", text)
        if is_cut:  # perhaps through a secret, whose start then no longer matches
            text = text[: len(text) - len(max(self._forms, key=len, default=""))] + "…"
        return text.replace("\0", "\N{REPLACEMENT CHARACTER}").encode(errors="replace").decode()

    @cached_property
    def _forms(self) -> list[str]:
        """Longest first, as one may hold another."""
        values = self._values + [it for name, it in os.environ.items() if is_credential(name, it)]
        passwords = [found for url in self._urls + values for found in _passwords(url)]
        forms = {form for secret in values + passwords for form in printed_forms(secret)}
        return sorted(filter(None, forms), key=len, reverse=True)


def is_credential(name: str, value: str) -> bool:
    return any(
        name.upper().endswith(ending) and len(value) >= shortest
        for ending, shortest in _SHORTEST_CREDENTIAL.items()
    )


def _passwords(url: str) -> Iterator[str]:
    for in_authority, in_query in _PASSWORD.findall(url):
        yield in_authority or in_query
        yield unquote(in_authority or in_query)


def printed_forms(secret: str) -> list[str]:
    """As it is, as Python, JSON, URLs and Base64 write it, and line by line for logs."""
    lines = [line.strip() for line in secret.splitlines() if re.search(r"\w", line)]
    raw = os.fsencode(secret)
    in_urls = [quote(raw), quote(raw, safe=""), quote_plus(raw)]
    return [
        secret,
        repr(secret)[1:-1],
        json.dumps(secret)[1:-1],
        *in_urls,
        *lines,
        *_in_base64(raw),
    ]


def _in_base64(raw: bytes) -> Iterator[str]:
    """Its whole groups of three bytes, for each place that it may have within a longer text."""
    for start in range(3):
        if len(groups := raw[start : start + (len(raw) - start) // 3 * 3]) >= _SHORTEST_IN_BASE64:
            yield from (encode(groups).decode() for encode in (b64encode, urlsafe_b64encode))
