"""A message to people."""

from typing import Literal, NamedTuple

# `info` is a message on its own. `warning` and `failure` open an incident, and `success` closes it.
Severity = Literal["info", "warning", "failure", "success"]


class Message(NamedTuple):
    title: str
    body: str
    severity: Severity
    key: str  # of its incident; it must be fit for a URL's path
