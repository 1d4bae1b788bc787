"""Definitions back to YAML, in the form that the loader reads."""

from collections.abc import Mapping
from typing import Any

import yaml

from rerail.schemas.base import Model


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_seconds(self, number: float) -> yaml.Node:
        """A duration takes no exponent, and reads better without a `.0`."""
        text = f"{number:f}".rstrip("0").removesuffix(".")
        return self.represent_scalar(f"tag:yaml.org,2002:{'float' if '.' in text else 'int'}", text)


_Dumper.add_representer(float, _Dumper.represent_seconds)


def settings_of(definition: Model) -> dict[str, Any]:
    """Only what differs from the defaults."""
    return definition.model_dump(mode="json", exclude_defaults=True)


def to_yaml(document: Mapping[str, object]) -> str:
    """Each key has a line of its own."""
    return yaml.dump(dict(document), Dumper=_Dumper, sort_keys=False, allow_unicode=True)
