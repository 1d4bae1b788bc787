"""Random projects, and random edits to them. An edit takes a project and gives another."""

from dataclasses import replace
from itertools import count

from tests.model.project import SQL, Project, Settings, Stage

KEYS = [("id",), ("id", "team")]


def _versioned(project):
    """The oracle does not follow a table into scd2, or out of it."""
    return [it.folder for it in project.stages if it.settings.strategy == "scd2"]


class Editor:
    def __init__(self, random):
        self.random = random
        self.numbers = count(1)  # for ids and names, so that none is used twice

    def first_project(self, traits):
        # One source is sure to be a history, so that every seed has rows to protect.
        history = Settings("append") if self._chance(0.6) else Settings("merge", KEYS[0])
        flag = self.random.choice([None, "gone"])
        versions = Settings("scd2", KEYS[0], latest_by="serial", deleted_when=flag)
        second = versions if traits.has_scd2 else self._settings("source")
        sources = [self._source(history), self._source(second)]
        store = self._new("store", settings=self._settings("store"))
        project = Project("shop", (*sources, store))
        for type_ in ["query"] * 3 + ["analysis"] * self.random.randint(1, 2):
            while not (larger := self._with_reader(project, type_)).is_modelled():
                pass
            project = larger
        view = self._new("query", settings=Settings("view"), input=self._pick(project, "source").id)
        stages = [replace(view, sql=self.random.choice(["filter", "aggregate"]))]
        stages.append(self._new("query", input=view.id))
        if traits.has_dbt:
            settings = Settings("append", history=True)
            stages.append(Stage(next(self.numbers), "model", "latest", settings, input=1))
            stages.append(self._new("query", input=stages[-1].id, sql="aggregate"))
        return replace(project, stages=(*project.stages, *stages))

    def any_edit(self):
        return self.random.choices([*EDITS], [*EDITS.values()])[0]

    def make(self, edit, project):
        """The edited project; or the same one, if this edit finds nothing to change."""
        for _ in range(20):
            edited = edit(self, project)
            is_modelled = edited.is_modelled() and _versioned(edited) == _versioned(project)
            if edited != project and is_modelled:
                return edited
        return project

    def strategy(self, project):
        table = self._pick(project, "source", "query", "store")
        settings = replace(self._settings(table.type), history=table.settings.history)
        return project.with_stage(table, settings=settings)

    def neighbour(self, project):
        """Another strategy or other SQL for a table whose `new` rows are read."""
        read = [project[it.input] for it in project.writers if it.load == "new"]
        if not read:
            return project
        table = self.random.choice(read)
        if table.type == "query" and self._chance(0.5):
            return project.with_stage(table, **self._sql(project, table))
        return project.with_stage(table, settings=self._settings(table.type))

    def key(self, project):
        table = self._pick(project, "source", "query", "store")
        if table.settings.strategy != "merge":
            return project
        return project.with_settings(table, key=self.random.choice(KEYS))

    def deleted_when(self, project):
        source = self._pick(project, "source")
        if source.settings.strategy != "merge":
            return project
        flag = None if source.settings.deleted_when else "gone"
        return project.with_settings(source, deleted_when=flag)

    def history(self, project):
        table = self._pick(project, "source", "query", "store")
        return project.with_settings(table, history=self.random.choice([True, False, None]))

    def load(self, project):
        return project.with_stage(self._pick(project, "query", "analysis"), load=self._load())

    def sql(self, project):
        stage = self._pick(project, "query", "analysis")
        return project.with_stage(stage, **self._sql(project, stage))

    def add_history(self, project):
        """A query that records each run, or each new row."""
        read, load = self._pick(project, "source", "query"), self.random.choice(["all", "new"])
        stage = self._new(
            "query", settings=Settings("append", history=True), input=read.id, load=load
        )
        return replace(project, stages=(*project.stages, stage))

    def sql_of_histories(self, project):
        for stage in (it for it in project.of_type("query") if it.settings.history):
            project = project.with_stage(stage, **self._sql(project, stage))
        return project

    def comment(self, project):
        stage = self._pick(project, "query", "analysis")
        return project.with_stage(stage, comment=f"remark {next(self.numbers)}")

    def add(self, project):
        has_two = len(project.of_type("analysis")) == 2
        return self._with_reader(project, "query" if has_two or self._chance(0.5) else "analysis")

    def remove(self, project):
        stage = self._pick(project, "query", "analysis")
        is_read = any(stage.id in it.inputs for it in project.stages)
        if is_read or len(project.of_type(stage.type)) == 1:
            return project
        return replace(project, stages=tuple(it for it in project.stages if it != stage))

    def rename(self, project):
        stage = self._pick_any_type(project)
        name = f"{stage.type}_{next(self.numbers)}"
        return project.with_stage(stage, name=name, renamed_from=stage.name)

    def rename_undeclared(self, project):
        stage = self._pick_any_type(project)
        renamed = project.with_stage(stage, name=f"{stage.type}_{next(self.numbers)}")
        writers = project.of_type("analysis") if stage.type == "store" else []
        return self._with_new_ids(renamed, [stage, *writers])

    def rename_project(self, project):
        return replace(project, name=f"shop_{next(self.numbers)}", renamed_from=project.name)

    def rename_project_undeclared(self, project):
        number = next(self.numbers)
        renamed = replace(project, name=f"shop_{number}", renamed_from=None, id=number)
        return self._with_new_ids(renamed, project.stages)

    def _with_new_ids(self, project, stages):
        """To Rerail, these are now other stages, and the old ones have been removed."""
        ids = {it.id: next(self.numbers) for it in stages}
        renumbered = (
            replace(
                it,
                id=ids.get(it.id, it.id),
                input=ids.get(it.input, it.input),
                joined=ids.get(it.joined, it.joined),
                renamed_from=None if it.id in ids else it.renamed_from,
            )
            for it in project.stages
        )
        return replace(project, stages=tuple(renumbered))

    def _with_reader(self, project, type_):
        read = self._pick(project, "source", *(["query"] if self._chance(0.6) else []))
        stage = self._new(type_, input=read.id, load=self._load())
        if type_ == "query":
            stage = replace(stage, settings=self._settings(type_))
        larger = replace(project, stages=(*project.stages, stage))
        return larger.with_stage(stage, **self._sql(larger, stage))

    def _source(self, settings):
        source = self._new("source", settings=settings)
        return replace(source, folder=f"in_{source.id}")

    def _new(self, type_, **fields):
        number = next(self.numbers)
        return Stage(number, type_, f"{type_}_{number}", **fields)

    def _settings(self, type_):
        strategy = self.random.choice(["overwrite", "append", "append", "merge", "merge"])
        if type_ == "query" and self._chance(0.15):
            return Settings("view")
        history = self.random.choice([None] * 6 + [True, False])
        if strategy != "merge":
            return Settings(strategy, history=history)
        merge = Settings(strategy, self.random.choice(KEYS), history=history)
        if type_ != "source":
            return replace(merge, latest_by="serial" if self._chance(0.8) else None)
        flag = "gone" if self._chance(0.3) else None
        return replace(merge, deleted_when=flag, delete_missing=not history and self._chance(0.25))

    def _sql(self, project, stage):
        sql = self.random.choice(["copy", "computed", *SQL])
        earlier = project.stages[: project.stages.index(stage)]
        others = [
            it.id for it in earlier if it.type in ("source", "query") and it.id != stage.input
        ]
        return {"sql": sql, "joined": self.random.choice(others) if sql == "join" else None}

    def _load(self):
        return self.random.choice(["all", "new", "new", "changed"])

    def _pick(self, project, *types):
        return self.random.choice(project.of_type(*types))

    def _pick_any_type(self, project):
        return self._pick(project, self.random.choice(["source", "query", "store", "analysis"]))

    def _chance(self, share):
        return self.random.random() < share


EDITS = {
    Editor.strategy: 4,
    Editor.neighbour: 3,
    Editor.key: 1,
    Editor.deleted_when: 2,
    Editor.history: 2,
    Editor.load: 2,
    Editor.sql: 3,
    Editor.sql_of_histories: 1,
    Editor.comment: 1,
    Editor.add: 1,
    Editor.add_history: 1,
    Editor.remove: 1,
    Editor.rename: 2,
    Editor.rename_undeclared: 2,
    Editor.rename_project: 0.5,
    Editor.rename_project_undeclared: 0.5,
}
