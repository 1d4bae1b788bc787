"""A run's parameters, as a form or a query string gives them."""

from collections.abc import Iterable

from pydantic import BaseModel

from rerail.schemas.errors import UsageError


class ParamFields(BaseModel):
    """A form's rows of a name and a value. A value may have any number of lines."""

    param_name: tuple[str, ...] = ()
    param_value: tuple[str, ...] = ()
    may_be_empty: tuple[str, ...] = ()  # the names that were empty in the run that is repeated

    @property
    def params(self) -> dict[str, str]:
        if len(self.param_name) != len(self.param_value):
            raise UsageError("Each parameter has one name and one value.")
        rows = zip(self.param_name, self.param_value, strict=True)
        params = _by_name(row for row in rows if "".join(row).strip())
        for name, value in params.items():
            if not (value.strip() or name in self.may_be_empty):
                raise UsageError(f"Give the parameter {name} a value.")
        return params


def parse_params(pairs: Iterable[str]) -> dict[str, str]:
    return _by_name(map(_split, pairs))


def _split(pair: str) -> tuple[str, str]:
    name, equals, value = pair.partition("=")
    if not equals:
        raise UsageError(f"Write each parameter as KEY=VALUE, not {pair}.")
    return name, value


def _by_name(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    params: dict[str, str] = {}
    for typed, value in pairs:
        if not (name := typed.strip()):
            raise UsageError("A parameter has a value, but no name.")
        if name in params:
            raise UsageError(f"The parameter {name} is given twice.")
        params[name] = value
    return params
