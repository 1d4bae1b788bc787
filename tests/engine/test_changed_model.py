"""Under random changes and rollbacks, what `changed` keeps up always equals a rebuild."""

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule

from tests.engine.machine import ShopMachine

# By name, the SQL and its `changed` inputs. The same SQL on the published tables is the oracle.
QUERIES = {
    "totals": ("select team, sum(n) as n, count(*) from items group by 1", {"items": "team"}),
    "pairs": ("select team, kind, max(n) from items group by 1, 2", {"items": "[team, kind]"}),
    "joined": (
        "select i.team, t.n as size, i.n from items i join teams t on t.id = i.team",
        {"items": "team", "teams": "id"},
    ),
    "outer": (
        "select t.id as team, count(i.id) from teams t left join items i on i.team = t.id"
        " group by 1",
        {"items": "team"},
    ),
    "above": ("select team, n * 2 as n from totals where n > 2", {"totals": "team"}),
}
HEADER = "id,team,kind,n,gone"
SOURCE = (
    "{file: '%s/*.csv', table_strategy: merge, key: id, deleted_when: gone,"
    " columns: {id: int, team: int, kind: text, n: int, gone: boolean}}"
)
DEFINITION = (
    "keep_runs: 1000\nsources:\n"
    f"  items: {SOURCE % 'items'}\n  teams: {SOURCE % 'teams'}\nqueries:\n"
) + "".join(
    f"  {name}:\n    sql: {sql}\n    inputs:\n"
    + "".join(f"      {read}: {{load: changed, by: {by}}}\n" for read, by in inputs.items())
    for name, (sql, inputs) in QUERIES.items()
)

sources = st.sampled_from(["items", "items", "teams"])
rows = st.dictionaries(
    st.integers(1, 6),
    st.tuples(
        st.sampled_from([1, 2, 3, ""]),
        st.sampled_from(["a", "b", ""]),
        st.integers(1, 3),
        st.sampled_from(["", "", "", "true"]),
    ),
    min_size=1,
)


class Changes(ShopMachine):
    incremental_runs = 0

    @initialize(items=rows, teams=rows)
    def define(self, items, teams):
        self.files = {"items": [], "teams": []}
        self.do(self.shop.define(DEFINITION))
        self.do(self.shop.db.execute("set search_path = shop"))
        self.change("items", items, False)
        self.change("teams", teams, True)

    @rule(source=sources, changes=rows, then_run=st.booleans())
    def change(self, source, changes, then_run):
        lines = [",".join(map(str, (id_, *row))) for id_, row in changes.items()]
        name = f"{source}/{len(self.files[source]):03}.csv"
        self.files[source].append(self.shop.write(name, "\n".join([HEADER, *lines])))
        self.do(self.shop.run(source))
        if then_run:
            self.run_and_compare()

    @rule(source=sources, cascade=st.booleans())
    def roll_back_upstream(self, source, cascade):
        if self.files[source][1:]:
            self.do(self.shop.rollback(source, cascade=cascade))
            self.files[source].pop().unlink()

    @rule(name=st.sampled_from(list(QUERIES)))
    def roll_back_a_result(self, name):
        self.do(self.shop.rollback(name, expect=None))

    @rule()
    def run_and_compare(self):
        steps = self.do(self.shop.run(roots=list(QUERIES))).steps
        Changes.incremental_runs += sum(
            bool(s.outputs[0].rows.deleted and not s.notes) for s in steps
        )
        for name, (sql, _) in QUERIES.items():
            expected = self.do(self.shop.db.fetch(f"select * from ({sql}) t order by t"))
            assert self.do(self.shop.rows(name)) == list(map(tuple, expected)), name


@pytest.mark.slow
def test_changed_always_equals_a_rebuild(fresh_servers):
    Changes.check(fresh_servers, examples=10, moves=25)
    assert Changes.incremental_runs > 20
