"""Limits how fast one address can guess."""

import logging
import math
import time
from collections.abc import Callable
from ipaddress import IPv6Address, IPv6Network

from rerail.schemas.errors import RerailError
from rerail.settings import TRUSTED_PROXIES
from rerail.words import count

log = logging.getLogger(__name__)

GUESSES = 10
WINDOW_SECONDS = 60
_ADDRESSES_KEPT = 10_000


class ThrottledError(RerailError):
    def __init__(self, seconds: int) -> None:
        super().__init__(f"Too many wrong tokens. Try again in {count(seconds, 'second')}.")
        self.headers = {"Retry-After": str(seconds)}


class Throttle:
    """A guess counts once, so a program that keeps sending an old token holds nobody up."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._guesses: dict[str, dict[int, float]] = {}  # by network: when each is forgiven

    def check(self, address: str) -> None:
        recent = self._recent(_network(address))
        if len(recent) >= GUESSES:
            raise ThrottledError(max(1, math.ceil(min(recent.values()) - self._clock())))

    def record(self, address: str, wrong: str) -> None:
        network = _network(address)
        recent = {hash(wrong): self._clock() + WINDOW_SECONDS} | self._recent(network)
        self._guesses.pop(network, None)  # so that the longest unseen comes first
        self._guesses[network] = recent
        if len(recent) == GUESSES:
            text = "Too many wrong tokens from %s. If that is a proxy, name it in %s."
            log.warning(text, network, TRUSTED_PROXIES)
        if len(self._guesses) > _ADDRESSES_KEPT:
            del self._guesses[next(iter(self._guesses))]

    def _recent(self, network: str) -> dict[int, float]:
        now = self._clock()
        return {guess: end for guess, end in self._guesses.get(network, {}).items() if end > now}


def _network(address: str) -> str:
    """One IPv6 client has a whole /64 to choose from."""
    try:
        parsed = IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
