"""Random runs, rebuilds and rollbacks of every table strategy, beside a plain in-memory model."""

from collections import Counter
from dataclasses import dataclass, field

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule

from rerail.workers.writes import strategies
from tests.engine.machine import ShopMachine

SOURCES = ["overwrite", "append", "merge", "layout"]
# Each query, by its table strategy and the source that it sums by id. `virtual` reads `append`.
QUERIES = {
    "sums": ("overwrite", "append"),
    "log": ("append", "merge"),
    "best": ("merge", "overwrite"),
}
STAGES = [*SOURCES, *QUERIES]
DERIVED = ["overwrite", "layout", "sums"]
DEFINITION = """
keep_runs: 1000
sources:
  overwrite: {file: 'in/*.csv'}
  append: {file: 'in/*.csv', table_strategy: append}
  merge: {file: 'in/*.csv', table_strategy: merge, key: id}
  layout: {file: 'in/*.csv', table_strategy: layout}
queries:
  virtual: {sql: table append, table_strategy: virtual}
  sums: {sql: 'select id, sum(n)::bigint as n from virtual group by 1'}
  log: {sql: 'select id, sum(n)::bigint as n from merge group by 1', table_strategy: append}
  best:
    sql: select id, sum(n)::bigint as n from overwrite group by 1
    table_strategy: merge
    key: id
tracks:
  all: {roots: [overwrite, append, merge, layout], on_failure: continue}
"""


@dataclass(eq=False)
class Run:
    """A stage's table is what its standing runs give, applied in order."""

    execution: int
    stage: str
    write: str
    rows: list
    files: dict = field(default_factory=dict)
    saw: list = field(default_factory=list)  # the input's runs that had changed rows
    changed_rows: bool = True
    position: tuple = ()


class Model:
    def __init__(self):
        self.files, self.runs, self.undos = {}, [], Counter()

    def of(self, stage):
        """Since it was last replaced whole."""
        runs = [run for run in self.runs if run.stage == stage]
        whole = [index for index, run in enumerate(runs) if run.write == "overwrite"]
        return runs[max(whole, default=0) :]

    def rows(self, stage):
        rows = None
        for run in self.of(stage):
            replaced = {id_ for id_, _ in run.rows} if run.write == "merge" else ()
            rows = [row for row in rows or () if row[0] not in replaced] + run.rows
        return rows if rows is None else sorted(rows)

    def run(self, execution, stage, rebuild):
        """False if it fails."""
        before = self.rows(stage)
        plan = self._query if stage in QUERIES else self._source
        run = plan(execution, stage, rebuild)
        if isinstance(run, bool):
            return run
        self.runs.append(run)
        # Only a rebuild writes a small result again that has come out the same.
        run.changed_rows = self.rows(stage) != before or bool(rebuild and run.rows)
        return True

    def _source(self, execution, stage, rebuild):
        if stage == "layout":
            return Run(execution, stage, "overwrite", []) if self.rows(stage) is None else True
        loaded = {name: rows for run in self.of(stage) for name, rows in run.files.items()}
        whole = rebuild or stage == "overwrite"
        if loaded == self.files and not rebuild:
            return True
        files = {n: rows for n, rows in self.files.items() if whole or loaded.get(n) != rows}
        rows = [
            row
            for name in sorted(files)
            for row in files[name][0 if whole else len(loaded.get(name, ())) :]
        ]
        rows = list(dict(rows).items()) if stage == "merge" else rows
        return Run(execution, stage, "overwrite" if whole else stage, rows, files)

    def _query(self, execution, stage, rebuild):
        write, source = QUERIES[stage]
        if self.rows(source) is None or (not rebuild and self._holds_undone_rows(stage)):
            return False
        sums = Counter()
        for id_, n in self.rows(source):
            sums[id_] += n
        saw = [run for run in self.runs if run.stage == source and run.changed_rows]
        run = Run(
            execution, stage, "overwrite" if rebuild else write, sorted(sums.items()), saw=saw
        )
        run.position = (saw[-1], self.undos[source])
        last = self.of(stage)[-1:]
        is_same = (
            last and last[0].position == run.position and set(run.rows) <= set(self.rows(stage))
        )
        return True if is_same and write != "append" and not rebuild else run

    def _holds_undone_rows(self, stage):
        return stage != "sums" and any(
            run.changed_rows and not set(run.saw) <= set(self.runs) for run in self.of(stage)
        )

    def rollback(self, chosen, cascade):
        """False if it is refused."""
        asked = {*chosen}
        while more := self._in_the_way(chosen) | (
            self._readers(chosen, asked) if cascade else set()
        ):
            if not cascade:
                return False
            chosen |= more
        self.runs = [run for run in self.runs if run not in chosen]
        self.undos.update(run.stage for run in chosen if run.changed_rows)
        return True

    def _in_the_way(self, chosen):
        return {
            later
            for run in chosen
            for later in self.runs[self.runs.index(run) :]
            if later.stage == run.stage and later not in chosen and not _independent(run, later)
        }

    def _readers(self, chosen, asked):
        """With the appends on top that belong to their executions."""
        readers = {run for run in self.runs if chosen & set(run.saw)}
        begun = {run.execution for run in chosen - asked}
        appends = {
            later
            for run in chosen
            for later in self.runs[self.runs.index(run) :]
            if later.stage == run.stage and later.execution in begun
        }
        return (readers | appends) - chosen


def _independent(run, later):
    return run.write == later.write == "append" and run.files and not run.files.keys() & later.files


class Pipeline(ShopMachine):
    @initialize(small=st.sampled_from([0, 2000]))
    def define(self, small):
        strategies.SMALL = small  # so that overwrites go by a new heap too
        self.model, self.executions = Model(), []
        self.do(self.shop.define(DEFINITION))
        self.arrive({1: 1}, grows=False)

    @rule(
        rows=st.dictionaries(st.integers(1, 5), st.integers(1, 3), min_size=1), grows=st.booleans()
    )
    def arrive(self, rows, grows):
        files = self.model.files
        name = f"{len(files) - grows:03}"
        earlier = files.get(name, [])
        files[name] = earlier + [row for row in rows.items() if row[0] not in dict(earlier)]
        self.shop.write(f"in/{name}.csv", "id,n\n" + "".join(f"{i},{n}\n" for i, n in files[name]))

    @rule(name=st.sampled_from(STAGES), rebuild=st.booleans())
    def run_stage(self, name, rebuild):
        execution = self._submit(name, rebuild)
        assert (execution.status == "succeeded") == self.model.run(execution.id, name, rebuild)

    @rule(rebuild=st.booleans(), full=st.booleans())
    def run_track(self, rebuild, full):
        execution = self._submit("all", rebuild, **({"full": full} if rebuild else {}))
        outcomes = [
            self.model.run(execution.id, stage, rebuild and (full or stage in DERIVED))
            for stage in STAGES
        ]
        assert (execution.status == "succeeded") == all(outcomes)

    @precondition(lambda self: self.executions)
    @rule(back=st.sampled_from([0, 0, 0, 1, 2, 5]), cascade=st.booleans())
    def roll_back_an_execution(self, back, cascade):
        id_ = self.executions[-1 - back % len(self.executions)]
        undo = self.do(self.shop.rollback(execution=id_, cascade=cascade, expect=None))
        chosen = {run for run in self.model.runs if run.execution == id_}
        assert undo.status == ("succeeded" if self.model.rollback(chosen, cascade) else "rejected")

    @rule(name=st.sampled_from(STAGES), cascade=st.booleans())
    def roll_back_a_stage(self, name, cascade):
        last = [run for run in self.model.runs if run.stage == name][-1:]
        while last:  # past the runs that changed nothing
            undo = self.do(self.shop.rollback(name, cascade=cascade))
            if not undo.notes:
                assert self.model.rollback(set(last), cascade)
                return

    @rule()
    def keep_up(self):
        self.do(self.shop.physical_tables())

    @invariant()
    def tables_match(self):
        tables = {name: self.do(self.shop.rows(name)) for name in [*STAGES, "virtual"]}
        assert tables == {name: self.model.rows(name) for name in tables}

    def _submit(self, name, rebuild, **options):
        submit = self.shop.rebuild if rebuild else self.shop.run
        execution = self.do(submit(name, expect=None, **options))
        self.executions.append(execution.id)
        return execution


@pytest.mark.slow
def test_random_moves_match_the_model(fresh_servers, monkeypatch):
    monkeypatch.setattr(strategies, "SMALL", strategies.SMALL)
    Pipeline.check(fresh_servers, examples=12, moves=40)
