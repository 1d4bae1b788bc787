"""One step of a dbt model: the table that it writes, and what its renders see."""

from functools import partial

from rerail.schemas.stages import ModelStage
from rerail.storage.rows import all_rows
from rerail.workers.dbt.binding import RenderedSql
from rerail.workers.dbt.fragments import Written, bind_fragment
from rerail.workers.dbt.renderer import Renderer
from rerail.workers.dbt.sight import Sight
from rerail.workers.stages.hidden_inputs import refusing_those_locked
from rerail.workers.stages.run import StageRun
from rerail.workers.stages.target import Target


class Building:
    def __init__(self, run: StageRun, stage: ModelStage, target: Target) -> None:
        project = run.attempt.catalog.projects[stage.project].dbt
        assert project is not None
        self.run, self.stage, self.target, self.project = run, stage, target, project
        # Whether the table has the rows that the next write goes on from.
        self.has_rows = target.table.before.built and not target.how.replaces_all_rows
        self.renderer = Renderer(
            run.attempt,
            self._sight(shows_rows=target.table.before.built),  # as its pre-hooks see it
            stage.node.unique_id,
            full_refresh=target.decision.is_asked,
        )

    def end_pre_hooks(self) -> None:
        """Rows that are to be replaced cannot be read from here on, as a rebuild has none."""
        self._renew_sight()

    def note_write(self) -> None:
        """Later renders see the table as it now is."""
        self.has_rows = True
        self._renew_sight()

    def begin_post_hooks(self, *, has_batches: bool) -> None:
        """dbt does not find a history that it has just created, so `is_incremental()` is false."""
        target = self.target
        is_new = target.how.replaces_all_rows and not target.decision.is_asked
        if self.stage.node.method and not has_batches and (is_new or not target.table.before.built):
            self.renderer.finds_own_table = False

    def watch(self, sql: RenderedSql) -> None:
        """The rows follow from this SQL too."""
        self.target.is_volatile |= sql.reads_clock or sql.reads_unmanaged

    def bound(self, fragment: str, written: Written | None = None) -> str:
        tables = self.renderer.sight.tables
        rows = {
            name: all_rows(tables[stage])
            for name, stage in self.project.relations.items()
            if stage in tables
        }
        return bind_fragment(fragment, rows, self.project.database, written)

    def note(self, text: str) -> None:
        if text not in self.run.notes:
            self.run.notes.append(text)

    def _renew_sight(self) -> None:
        sight = self.renderer.sight
        # The next run may find its table otherwise than a render did that asked about it.
        depends_on_own_past = sight.reads_this and not self.target.situation.now.history
        self.target.is_volatile |= sight.is_volatile or depends_on_own_past
        self.renderer.sight = self._sight(shows_rows=self.has_rows)

    def _sight(self, *, shows_rows: bool) -> Sight:
        run, stage, before = self.run, self.stage, self.target.table.before
        this = (self.target.table.after if self.has_rows else before) if shows_rows else None
        if this and this.layout.view:
            behind = [it for read in run.inputs.values() for it in (read, *read.behind)]
            this = this.model_copy(update={"behind": tuple(behind)})
        return Sight(
            run.session,
            run.attempt.catalog,
            self.project,
            stage.place,
            run.inputs,
            stage.name,
            this,
            before if before.built and stage.node.materialization == "table" else None,
            partial(refusing_those_locked, run),
        )
