"""Which windowed SQL is proved to keep to its windows."""

import pytest

from rerail.schemas.errors import DefinitionError
from tests.contracts.test_kinds import contract, project, settled

__all__ = ["project", "settled"]

DAYS = "with d as (select at::date as at, sum(n) as n from log group by 1) "
PROVED = [
    "select date_trunc('day', at) as day, sum(n) from log group by 1",
    "select at::date as day, extract(hour from at) as hour, sum(n) from log group by 1, 2",
    "select id, at, n * 2 from log where n > 0",
    "select * from log join whole using (id)",
    "select distinct at::date as at, id from log",
    "select at::date as at, sum(n) from log group by at::date having count(*) > 1",
    "select date(at) as at, w.kind, sum(n) from log l left join whole w using (id) group by 1, 2",
    "select date_trunc('day', l.at)::date as at, sum(n) from log l group by date_trunc('day', at)",
    "select (at at time zone 'Asia/Tokyo')::date as at, count(*) from log group by 1",
    "select at / 10 * 10 as at, count(*) from log group by at / 10",
    "select day as at, sum(n) from (select *, at::date as day from log) it group by day",
    "select w.day as at, sum(n) from log join whole w on w.day = log.at::date group by w.day",
    "select at::date as at, rank() over (partition by at::date, id order by n) from log",
    "select distinct on (at::date, id) at::date as at, id, n from log order by 1, 2, 3",
    "select at, n / (select sum(n) from whole) from log where id in (select id from whole)",
    "select at, (select count(*) from log x where x.at = log.at) from log",
    DAYS + "select date_trunc('month', at) as at, max(n) from d group by 1",
    DAYS + "select d.at, count(*) from d join log on log.at::date = d.at group by 1",
    "select * from log union all select * from more",
    "select at::date as at, sum(n) from (select at, n from log union select paid, n from more) it"
    " group by 1",
    "select l.at, m.n from log l join more m on m.paid = l.at and m.id = l.id",
    "select l.at::date as at, count(*) from log l join more m on m.paid::date = l.at::date"
    " group by 1",
    DAYS + ", p as (select paid::date as at, sum(n) as n from more group by 1)"
    " select at, d.n - p.n from d full join p using (at)",
    DAYS + "select coalesce(d.at, m.paid) as at, d.n from d full join more m on m.paid = d.at",
]
IN_DOUBT = [
    "select extract(hour from at) as hour, sum(n) from log group by 1",
    "select at::date as day, date_trunc('month', at) as month, sum(n) from log group by 1, 2",
    "select id, max(at) as latest from log group by id",
    "select at, sum(n) over (partition by at::date) from log",
    "select at, sum(n) over (partition by date_trunc('month', at) order by at) from log",
    "select at::date as at, lag(sum(n)) over (order by at::date) from log group by 1",
    "select at, n / (select sum(n) from log) from log",
    "select at, (select sum(n) from log x where x.at::date = log.at::date) from log",
    "select at from log where id not in (select id from more)",
    "select id, max(at) as at from log group by id",
    "select min(at) as at from log group by at::date",
    "select at::date as at, sum(n) from log group by rollup (1)",
    "select distinct on (id) id, at from log order by id, at",
    "select created as at from log",
    "select l.at, m.n from log l join more m using (id)",
    "select l.at from log l join more m on m.paid::date = l.at::date",
    "select at from (select at, n from log union all select created, n from more) it",
    DAYS + "select d.at, p.n from d left join d p on p.at = d.at - 1",
    DAYS + "select d.at, p.n from d left join d p on p.at + 1 = d.at",
    DAYS + "select at, p.n from d left join (select at + 1 as at, n from d) p using (at)",
    DAYS + "select log.at, d.n from log join d on d.at = log.at::date",
]


def inputs(sql):
    more = ", more: {load: window, column: paid}" * (" more" in sql)
    return f"inputs: {{log: {{load: window, column: at}}{more}}}"


@pytest.mark.parametrize("sql", PROVED)
def test_sql_that_keeps_to_its_windows_is_derived(settled, sql):
    found = contract(settled(sql, inputs(sql)))
    assert (found.history, found.follows) == (False, "windows")


@pytest.mark.parametrize("sql", IN_DOUBT)
def test_other_sql_has_to_say_what_it_is(settled, sql):
    with pytest.raises(DefinitionError, match=r"loads windows, and has .* `history: true`"):
        settled(sql, inputs(sql))
    assert contract(settled(sql, f"{inputs(sql)}, history: false")).follows == "nothing"
