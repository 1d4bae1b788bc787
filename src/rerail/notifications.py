"""Messages to people, through apprise."""

import asyncio
import logging

from rerail.schemas.errors import StepError
from rerail.settings import VARIABLE, expand


async def notify(url: str, title: str, body: str) -> None:
    """`url` is as the user wrote it, and may hold a `${NAME}`."""
    # A URL is a credential, so errors name it only if it is nothing but a variable.
    subject = (
        f"The notification URL in {url}" if VARIABLE.fullmatch(url) else "The notification URL"
    )
    if problem := await asyncio.to_thread(_send, expand(url), title, body):
        raise StepError(f"{subject} {problem}")


def _send(url: str, title: str, body: str) -> str | None:
    """What went wrong, if anything."""
    import apprise  # slow, and most processes never notify

    _silence("apprise")
    _silence("urllib3.connectionpool")
    service = apprise.Apprise.instantiate(url)
    if service is None:
        return "is not one that apprise understands. Write one like slack://TOKEN or json://HOST."
    # Told that it is text, apprise escapes it for the services that read markup.
    is_delivered = apprise.Apprise(service).notify(
        body or title, title, body_format=apprise.NotifyFormat.TEXT
    )
    return None if is_delivered else "could not be reached, or refused the message."


def _silence(name: str) -> None:
    """These loggers quote URLs, whole or in part."""
    logger = logging.getLogger(name)
    logger.propagate = False
    logger.handlers = [logging.NullHandler()]
