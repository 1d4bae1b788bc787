"""Who asks over HTTP, and what their role allows."""

import re
from datetime import datetime
from typing import Literal, get_args

from pydantic import Field

from rerail.schemas.base import Model
from rerail.schemas.errors import ForbiddenError, UsageError
from rerail.schemas.requests import Action

Role = Literal["viewer", "operator", "admin"]
ROLES: tuple[Role, ...] = get_args(Role)  # each may do all that those before it may

# Whatever changes definitions or cannot be undone is an admin's.
_LEAST_ROLE: dict[Role | Action, Role] = {
    **dict(zip(ROLES, ROLES, strict=True)),
    "run": "operator",
    "rebuild": "operator",
    "backfill": "operator",
    "rollback": "operator",
    "redo": "operator",
    "retract": "operator",
    "publish": "operator",
    "promote": "admin",
    "cleanup": "admin",
    "drop": "admin",
    "erase": "admin",
    "reconcile": "admin",
    "adopt": "admin",
    "eject": "admin",
}


class Caller(Model):
    name: str
    role: Role

    def may(self, need: Role | Action) -> bool:
        return ROLES.index(self.role) >= ROLES.index(_LEAST_ROLE[need])

    def require(self, need: Role | Action, what: str = "This") -> None:
        if not self.may(need):
            role = _LEAST_ROLE[need]
            raise ForbiddenError(
                f"{what} is for an {role}. The role of {self.name} is {self.role}."
            )


class TokenInfo(Caller):
    created_at: datetime


class NewToken(TokenInfo):
    token: str = Field(repr=False)


SERVER_TOKEN = Caller(name="RERAIL_TOKEN", role="admin")
_OWN_REQUESTERS = ("schedule", "trigger", "failure", "expiry", "queue", "http", "console")
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.@-]{0,99}")


def new_holder(name: str, role: Role) -> Caller:
    if not _NAME.fullmatch(name):
        raise UsageError(
            "A token's name starts with a letter or a digit, and has up to 100 of those and _ . @ -"
        )
    if name.lower() in (*_OWN_REQUESTERS, SERVER_TOKEN.name.lower()):
        raise UsageError(f"History has its own meaning for {name}. Choose another name.")
    if role not in ROLES:
        raise UsageError(f"A role is viewer, operator or admin, not {role}.")
    return Caller(name=name, role=role)
