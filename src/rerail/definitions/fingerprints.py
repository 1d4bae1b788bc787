"""A digest of the parts of a definition that affect its rows."""

import hashlib
import json

from rerail.schemas.base import Model
from rerail.schemas.definitions import Retention
from rerail.schemas.step_settings import StepSettings

_WITHOUT_EFFECT = {*Retention.model_fields, *StepSettings.model_fields}
_WITHOUT_EFFECT |= {"shared", "checks", "indexes", "grants"}
_RESOLVED = {"sql", "inputs", "outputs"}  # these count for what they mean, not as they are spelled


def fingerprint(definition: Model, **resolved: object) -> str:
    text = json.dumps(_settings(definition) | resolved, sort_keys=True, default=_settings)
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _settings(model: Model) -> dict[str, object]:
    # Without defaults, so that a key added by a later release changes no fingerprint.
    return model.model_dump(mode="json", exclude=_WITHOUT_EFFECT | _RESOLVED, exclude_defaults=True)
