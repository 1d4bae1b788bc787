"""A project's `defaults`: settings for every definition of a kind."""

from dataclasses import dataclass, field, replace

from rerail.definitions.document import Mapping, Value
from rerail.definitions.problems import Problems
from rerail.definitions.validation import Checked, check
from rerail.schemas.base import Model
from rerail.schemas.selects import Place


@dataclass(frozen=True)
class KindDefaults:
    written: Mapping = field(default_factory=Mapping)  # only the keys that are valid
    faulty: frozenset[str] = frozenset()

    def check(
        self, model: type[Model], value: Value, label: str, place: Place, problems: Problems
    ) -> Checked[Model]:
        """Check a definition as if it held these too. Each key keeps the line that it is on."""
        own = Mapping() if value is None else value
        if not isinstance(own, Mapping):
            return check(model, value, label, place, problems)
        checked = check(model, own.over(self.written), label, place, problems)
        return replace(
            checked,
            faulty=checked.faulty | self.faulty.difference(own),
            inherited=frozenset(self.written.keys() - own.keys()),
        )


def read_defaults(
    model: type[Model], value: Value, section: str, place: Place, problems: Problems
) -> KindDefaults:
    """They are checked on their own, so that a fault is reported once, and even if unused."""
    checked = check(model, value, f"defaults.{section}", place, problems, is_partial=True)
    return KindDefaults(checked.written.without(checked.faulty), checked.faulty)
