"""Messages to people, through apprise.

A pager keeps incidents. Each message names its incident by a key, so a repeat opens no second one,
and any process can close it.
"""

import asyncio
import logging
import re
from typing import Any

from rerail.schemas.errors import StepError
from rerail.schemas.notices import Message
from rerail.settings import VARIABLE, expand

_LIKE_OPSGENIE = ("opsgenie", "jira")
_ANY_VALUE = "123456789"  # that passes for a host, a channel or a chat
_LONG_PART = re.compile(r"[\w-]{20,}")  # apprise also hides ids and names, which are shorter


async def notify(url: str, message: Message) -> None:
    """`url` is as the user wrote it, and may hold a `${NAME}`."""
    # A URL is a credential, so errors name it only if it is nothing but a variable.
    subject = (
        f"The notification URL in {url}" if VARIABLE.fullmatch(url) else "The notification URL"
    )
    if problem := await asyncio.to_thread(_send, expand(url), message):
        raise StepError(f"{subject} {problem}")


def has_token(url: str) -> bool:
    """Whether apprise would hide a part of it that is not in a variable. Nothing is sent."""
    import apprise

    _silence("apprise")
    service: Any = apprise.Apprise.instantiate(VARIABLE.sub(_ANY_VALUE, url))
    if service is None:
        return False
    whole, shown = service.url(privacy=False), service.url(privacy=True)
    if not VARIABLE.search(url):
        return bool(whole != shown)
    return any(it in whole and it not in shown for it in _LONG_PART.findall(VARIABLE.sub(" ", url)))


def _send(url: str, message: Message) -> str | None:
    """What went wrong, if anything."""
    import apprise  # slow, and most processes never notify

    _silence("apprise")
    _silence("urllib3.connectionpool")
    settings = apprise.plugins.url_to_dict(url)  # type: ignore[no-untyped-call]
    service = apprise.Apprise.instantiate(_for_pagers(settings, message)) if settings else None
    if service is None:
        return "is not one that apprise understands. Write one like slack://TOKEN or json://HOST."
    if message.severity == "success" and settings["schema"] in _LIKE_OPSGENIE:
        is_delivered = _close_by_alias(service, message)
    else:
        # Told that it is text, apprise escapes it for the services that read markup.
        is_delivered = bool(
            apprise.Apprise(service).notify(
                message.body or message.title,
                message.title,
                message.severity,
                body_format=apprise.NotifyFormat.TEXT,
            )
        )
    return None if is_delivered else "could not be reached, or refused the message."


def _for_pagers(given: dict[str, Any], message: Message) -> dict[str, Any]:
    """The settings of a URL, with what a pager needs to know the message's incident."""
    from apprise.plugins import N_MGR

    settings, arguments = dict(given), N_MGR[given["schema"]].template_args
    if given["schema"] in _LIKE_OPSGENIE:
        key_name = "alias"
        # Otherwise each responder gets a request, and all but the first count as repeats.
        settings["batch"] = True
        # Otherwise it is a note on an alert that does not exist, and is never sent.
        settings["mapping"] = {"info": "new", **given["mapping"]}
        if message.severity == "warning":
            settings.setdefault("priority", "P4")
    elif given["schema"] in ("splunk", "victorops"):
        key_name = "entity_id"
    elif "dedup" in arguments:  # PagerDuty and its like
        key_name = arguments["dedup"].get("alias_of", "dedup")
        settings.setdefault("overflow", "truncate")
    else:
        return given
    # A key in the URL would make one incident of all, so it holds only for a message on its own.
    if message.severity != "info" or not (given.get(key_name) or "").strip("/"):
        settings[key_name] = message.key
    if message.severity == "success":
        settings["action"] = "map"  # from the severity
    return settings


def _close_by_alias(service: Any, message: Message) -> bool:
    """apprise can close only the alerts that the same process has opened."""
    import requests
    from apprise.plugins.jira import JIRA_API_LOOKUP
    from apprise.plugins.opsgenie import OPSGENIE_API_LOOKUP

    regions = JIRA_API_LOOKUP if service.secure_protocol == "jira" else OPSGENIE_API_LOOKUP
    try:
        return requests.post(
            f"{regions[service.region_name]}/{message.key}/close",
            params={"identifierType": "alias"},
            json={"source": service.app_desc, "note": f"{message.title}\n{message.body}"},
            headers={"Authorization": f"GenieKey {service.apikey}"},
            verify=service.verify_certificate,
            timeout=service.request_timeout,
        ).ok
    except requests.RequestException:
        return False


def _silence(name: str) -> None:
    """These loggers quote URLs, whole or in part."""
    logger = logging.getLogger(name)
    logger.propagate = False
    logger.handlers = [logging.NullHandler()]
