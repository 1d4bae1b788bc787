"""The token, and the cookies that stand for it."""

import hmac
import time

COOKIE = "rerail_session"
SESSION_SECONDS = 7 * 24 * 3600


class Credentials:
    """A cookie is its time of expiry, signed with the token.

    So any process with the same token accepts it, and a new token ends every session.
    """

    def __init__(self, token: str) -> None:
        if not token:
            raise ValueError("The token must not be empty.")
        self._token = token

    def is_token(self, given: str) -> bool:
        # Digests are compared, so that the time taken does not even give away its length.
        return hmac.compare_digest(_signature(given, "token"), _signature(self._token, "token"))

    def cookie(self, seconds: int = SESSION_SECONDS) -> str:
        return self._cookie_until(str(int(time.time()) + seconds))

    def is_cookie(self, given: str) -> bool:
        expiry = given.partition(".")[0]
        is_signed = hmac.compare_digest(given.encode(), self._cookie_until(expiry).encode())
        return is_signed and int(expiry) > time.time()

    def _cookie_until(self, expiry: str) -> str:
        return f"{expiry}.{_signature(self._token, f'session until {expiry}')}"


def _signature(key: str, text: str) -> str:
    return hmac.new(key.encode(errors="replace"), text.encode(), "sha256").hexdigest()
