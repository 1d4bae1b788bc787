from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """Immutable and closed to unknown keys. Built on first use, which keeps imports quick."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
