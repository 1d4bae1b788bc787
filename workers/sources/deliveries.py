"""What has become of a source's files since it last loaded them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from rerail.postgres import Executor
from rerail.schemas.decisions import Change, Decision, InputChange, Situation, decide
from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.schemas.records import Dataset
from rerail.schemas.tables import LoadedFile
from rerail.storage import files
from rerail.workers.sources.background import Background
from rerail.workers.sources.selection import Mode, Selection, Selector


@dataclass(frozen=True)
class Delivery:
    source: Source
    folder: Path
    loaded: Mapping[str, LoadedFile]
    news: Selection | None  # None if all files are to be read, whatever has become of them
    situation: Situation

    @classmethod
    async def found(
        cls,
        database: Executor,
        dataset: Dataset | None,
        source: Source,
        folder: Path,
        situation: Situation,
    ) -> Self:
        is_settled = decide(situation).action in ("rebuild", "refuse")
        if is_settled or situation.then is None or dataset is None:
            return cls(source, folder, {}, None, situation)
        loaded = await files.loaded(database, dataset.id)
        mode: Mode = "new" if situation.now.shape.keeps_rows else "all_if_changed"
        if source.delete_missing:
            mode = "newest"
        elif mode != "new" and (situation.is_edited or source.table_strategy == "layout"):
            mode = "all"
        news = await _select(source, folder, loaded, mode)
        if news.gone and not situation.now.history:
            raise StepError(
                f"It holds {news.gone}, which has gone, and only older files are left. To go back "
                f"to {news.matching[-1].name}: {situation.command('rebuild')}. To keep its rows, "
                "put the file back, or give the source `history: true`."
            )
        return cls(source, folder, loaded, news, situation)

    @property
    def change(self) -> InputChange:
        return InputChange("its set of files", self._change(), is_read_in_part=True)

    async def selection(self, decision: Decision) -> Selection:
        if self.news is None or decision.action == "rebuild":
            mode: Mode = "newest" if self.source.delete_missing else "all"
            return await _select(self.source, self.folder, {}, mode)
        return self.news

    def _change(self) -> Change:
        if self.news is None:
            return Change.NONE
        wanted, source = self.news.wanted, self.source
        change = Change.INSERTED if wanted else Change.NONE
        if self.situation.now.history or source.delete_missing:  # then files may be archived
            return change
        last = max(self.loaded, default="")
        is_rewritten = any(it.file.name in self.loaded and not it.rows_loaded for it in wanted)
        is_late = bool(source.key) and any(it.file.name <= last for it in wanted)
        is_gone = not self.loaded.keys() <= {file.name for file in self.news.matching}
        return change | Change.REPLACED if is_rewritten or is_late or is_gone else change


async def compare_files(
    source: Source, folder: Path, loaded: Sequence[LoadedFile]
) -> tuple[list[str], list[str]]:
    """Of these files, those that have changed other than by growing, and those that are gone."""
    by_path = {file.path: file for file in loaded}
    news = await _select(source, folder, by_path, "new")
    changed = [it.file.name for it in news.wanted if it.file.name in by_path and not it.rows_loaded]
    return changed, sorted(by_path.keys() - {file.name for file in news.matching})


async def _select(
    source: Source, folder: Path, loaded: Mapping[str, LoadedFile], mode: Mode
) -> Selection:
    with Background() as background:
        selector = Selector(source, loaded, background.abandoned)
        return await background.run(lambda: selector.select(folder, mode))
