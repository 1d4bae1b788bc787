"""What a hook is given."""

from collections.abc import Awaitable, Callable, Generator, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pyarrow as pa

ALL_AT_ONCE = "*"  # among the parameters that a hook has read, as by `fetch(**ctx.params)`


@dataclass(kw_only=True)
class Context:
    """The one argument of a Python hook."""

    params: dict[str, str] = field(default_factory=dict)
    idempotency_key: str = ""  # the same through retries and resume; new for each execution
    branch: str | None = None  # that it runs in. It should then leave outside systems alone
    inputs: "Mapping[str, pa.RecordBatchReader]" = field(default_factory=dict)  # of an analysis
    state: dict[str, Any] = field(default_factory=dict)  # of a source: saved with its rows
    result: Any = None  # for an undo hook: what the task returned
    progress: Any = None  # what was last saved with `checkpoint`
    on_checkpoint: Callable[[Any], None] = field(default=lambda _: None, repr=False)

    def checkpoint(self, progress: Any) -> Awaitable[None]:
        """Save JSON for a retry or the undo hook. It is saved on return, so `await` is optional."""
        self.on_checkpoint(progress)
        self.progress = progress
        return _Done()


class WatchedContext(Context):
    """Notes whether a hook looks at `branch`, since its rows may then not be production's."""

    has_read_branch = False

    def __getattribute__(self, name: str) -> Any:
        if name == "branch":
            self.has_read_branch = True
        return super().__getattribute__(name)


class WatchedParams(dict[str, str]):
    """Notes the names that a hook looks up, so that one which reads `start` misses no tick."""

    looked_up: frozenset[str] = frozenset()
    _to_unpack: tuple[str, ...] = ()  # after `keys`, Python itself looks up each name in turn

    def __contains__(self, name: object) -> bool:
        self.looked_up |= {str(name)}
        return super().__contains__(name)

    def __getitem__(self, name: str) -> str:
        if self._to_unpack[:1] == (name,):
            self._to_unpack = self._to_unpack[1:]
        else:
            self.looked_up |= {name}
        return super().__getitem__(name)

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self else default  # noqa: SIM401

    def pop(self, name: str, *default: Any) -> Any:
        self.looked_up |= {name}
        return super().pop(name, *default)

    def setdefault(self, name: str, default: Any = None) -> Any:
        self.looked_up |= {name}
        return super().setdefault(name, default)

    def __iter__(self) -> Iterator[str]:
        """Only a dict that has its own is unpacked and copied through `keys`."""
        return super().__iter__()

    def keys(self) -> Any:
        self._to_unpack = (*self,)
        return self._whole().keys()

    def items(self) -> Any:
        return self._whole().items()

    def values(self) -> Any:
        return self._whole().values()

    def _whole(self) -> Any:
        self.looked_up |= {ALL_AT_ONCE}
        return super()


class _Done:
    def __await__(self) -> Generator[None, None, None]:
        yield from ()
