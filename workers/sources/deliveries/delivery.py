"""What has become of a source's files since it last loaded them."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from threading import Event
from typing import Self

from pydantic import JsonValue

from rerail.postgres import Executor
from rerail.schemas.decisions import Change, Decision, InputChange, Situation, decide
from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.schemas.retractions import RetractedFile, retractions_in
from rerail.schemas.stages import SourceStage
from rerail.schemas.surveys import Survey
from rerail.schemas.tables import Column, LoadedFile
from rerail.storage import files, retractions
from rerail.words import some
from rerail.workers.sources.background import Background
from rerail.workers.sources.deliveries.file_order import by_name
from rerail.workers.sources.deliveries.left_behind import refuse_left_behind
from rerail.workers.sources.deliveries.retyping import can_load_all_again, outlived_columns
from rerail.workers.sources.deliveries.selection import Mode, Selection, Selector

_SUPERSEDED_AT_FIRST = 1000  # the latest. Only a file with a new name is compared with them all


@dataclass(frozen=True)
class Delivery:
    source: Source
    folder: Path
    situation: Situation
    loaded: Mapping[str, LoadedFile]
    last_number: int = 0
    superseded: Sequence[LoadedFile] = ()
    retracted: Sequence[RetractedFile] = ()
    news: Selection | None = None  # None if all files are to be read, whatever has become of them
    # The columns that only withdrawn rows may have needed, with what the files at hand give.
    outlived: Mapping[str, Column | None] = field(default_factory=dict)
    retypes: bool = False  # all files are loaded again for that
    is_outdated: bool = False  # other files are retracted than when it was loaded

    @classmethod
    async def found(
        cls,
        database: Executor,
        survey: Survey,
        stage: SourceStage,
        folder: Path,
        situation: Situation,
        state: Mapping[str, JsonValue] | None = None,
    ) -> Self:
        """`state` is the run's, where that is not simply its last one's."""
        source, keeps_rows = stage.definition, situation.now.shape.keeps_rows
        dataset, last = survey.table(stage.name), survey.standing(stage.name, stage.name).own
        is_settled = situation.then is None or decide(situation).action in ("rebuild", "refuse")
        if state is None:
            state = await retractions.in_force(database, survey, stage, last.state if last else {})
        retracted = [file for it in retractions_in(state) for file in it.files]
        if dataset is None or (is_settled and not keeps_rows):
            return cls(source, folder, situation, {}, retracted=retracted)
        loaded = await files.loaded(database, dataset.id)
        last_number = await files.last_number(database, dataset.id) if keeps_rows else 0
        superseded = []
        if source.changed_files == "add" and situation.now.shape.appends:
            superseded = await files.superseded(database, dataset.id, _SUPERSEDED_AT_FIRST)
        self = cls(source, folder, situation, loaded, last_number, superseded, retracted)
        if retractions.differ(last, state):
            return replace(self, loaded={}, is_outdated=True)
        if is_settled:
            return self
        mode: Mode = "new" if keeps_rows else "all_if_changed"
        if source.reads_last_file:
            mode = "newest"
        elif not keeps_rows and (situation.is_edited or source.table_strategy == "layout"):
            mode, self = "all", replace(self, loaded={})
        news = await self._select(mode)
        if len(superseded) == _SUPERSEDED_AT_FIRST and any(it.state == "new" for it in news.found):
            self = replace(self, superseded=await files.superseded(database, dataset.id, None))
            news = await self._select(mode)
        project = survey.addresses.catalog.projects[stage.project]
        if project.former_folders and not news.matching:
            await asyncio.to_thread(refuse_left_behind, source.file or "", project, loaded)
        self._refuse_doubt(news)
        outlived = {}
        if news.withdrawn and situation.now.history:
            outlived = await outlived_columns(dataset, last, source, news)
        # Rows that expire with their runs would be kept for longer if they were loaded again.
        placement = survey.addresses.placement
        expires = placement and placement.expires and situation.now.shape.appends
        retypes = bool(outlived and not expires) and (
            await can_load_all_again(database, dataset, source, news)
        )
        # A table from which all was retracted still has the columns of that.
        retypes |= bool(retracted and news.wanted and not (loaded or dataset.rows)) and (
            not await files.standing(database, dataset.id)
        )
        return replace(self, news=news, outlived=outlived, retypes=retypes)

    @property
    def change(self) -> InputChange:
        return InputChange("its set of files", self._change(), is_read_in_part=True)

    @property
    def may_need_replay(self) -> bool:
        """Under scd2, only the rows that arrive tell whether all files have to be loaded again."""
        if self.source.table_strategy != "scd2" or not (self.news and self.loaded):
            return False
        return bool(self.news.withdrawn or (self.news.wanted and self.source.latest_by))

    async def selection(self, decision: Decision) -> Selection:
        if self.news and decision.action != "rebuild":
            return self.news
        if self.source.reads_last_file or not self.situation.now.shape.keeps_rows:
            mode: Mode = "newest" if self.source.reads_last_file else "all"
            return await replace(self, loaded={})._select(mode)
        return await self._select("all")

    def notes_on_renames(self, selection: Selection) -> list[str]:
        before = {it.number: it.path for it in (*self.loaded.values(), *self.superseded)}
        moves = [
            f"{it.path} (as {before[it.number]})"
            for it in selection.touched
            if it.path != before[it.number]
        ]
        return [f"Loaded already: {some(moves)}."] if moves else []

    async def _select(self, mode: Mode) -> Selection:
        selector = partial(
            Selector,
            last_number=self.last_number,
            superseded=self.superseded,
            retracted=self.retracted,
        )
        return await _select(partial(selector, self.source, self.loaded), self.folder, mode)

    def _refuse_doubt(self, news: Selection) -> None:
        now = self.situation.now
        if news.gone and not now.history:
            raise StepError(
                f"It holds {news.gone}, which has gone, and only older files are left. To go back "
                f"to {news.matching[-1].name}: {self.situation.command('rebuild')}. To keep its "
                "rows, put the file back, or give the source `history: true`."
            )
        found = news.found if now.history else ()
        for file, _, _, _, resembles in found:
            if resembles:
                raise StepError(
                    f"{file.name} has all the rows of {resembles}, which was loaded and has gone. "
                    "If it is that file, set `known_rows: skip`. If it is another, whose rows "
                    "count too, set `known_rows: load`."
                )
        for file, state, *_ in found:
            is_settled = self.source.changed_files or file.name in news.withdrawn
            if state == "changed" and now.shape.appends and not is_settled:
                raise StepError(
                    f"{file.name} was loaded with other content. If it has been corrected, set "
                    "`changed_files: replace` to replace its rows. If it holds further rows, set "
                    "`changed_files: add`."
                )

    def _change(self) -> Change:
        if (news := self.news) is None:
            return Change.REPLACED if self.is_outdated else Change.NONE
        change = Change.INSERTED if news.wanted else Change.NONE
        if self.retypes:
            return change | Change.RESHAPED
        if self.situation.now.history or self.source.delete_missing:  # files may be archived
            return change
        is_intact = sum(it.state in ("same", "grown") for it in news.found) == len(self.loaded)
        last = max(map(by_name, self.loaded), default=by_name(""))
        is_in_order = not self.source.key or not (
            any(it.is_renamed for it in news.found)
            or any(by_name(it.file.name) <= last for it in news.wanted)
        )
        return change if is_intact and is_in_order else change | Change.REPLACED


async def compare_files(
    source: Source, folder: Path, loaded: Sequence[LoadedFile]
) -> tuple[list[str], list[str]]:
    """Of these files, those that have changed other than by growing, and those that are gone."""
    by_path = {file.path: file for file in loaded}
    found = (await _select(partial(Selector, source, by_path), folder, "new")).found
    changed = [it.file.name for it in found if it.state in ("cut", "changed")]
    return changed, sorted(by_path.keys() - {it.record.path for it in found if it.record})


async def _select(selector: Callable[[Event], Selector], folder: Path, mode: Mode) -> Selection:
    with Background() as background:
        return await background.run(lambda: selector(background.abandoned).select(folder, mode))
