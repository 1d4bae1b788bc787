"""Who asks over HTTP, and what their role allows."""

from typing import Literal, get_args

from rerail.schemas.base import Model
from rerail.schemas.errors import ForbiddenError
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
