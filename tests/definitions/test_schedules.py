import pytest

from rerail.definitions.loader import load_catalog

TRACK = "queries: {q: {sql: select 1}}\ntracks:\n  daily:\n    roots: q\n    %s\n"
POOLED = """
pools: {warehouse: 2}
on_problem: "${PAGER}"
queries:
  q: {sql: select 1, pool: %(pool)s}
processes:
  close:
    tasks:
      load: {stage: q, pool: %(pool)s}
"""


@pytest.mark.parametrize(
    ("setting", "problem"),
    [
        ("schedule: {}", "needs one of the keys cron, every and at"),
        ("schedule: {cron: 0 6 * * *, every: 1h}", "has cron and every"),
        ("schedule: {cron: 0 0 6 * * *}", "needs five fields"),
        ("schedule: {cron: 61 6 * * *}", "cannot fire: bad minute"),
        ("schedule: {cron: 0 6 30 2 *}", "cannot fire: bad day-of-month"),
        ("schedule: {every: 0}", "schedule.every must be at least 1s"),
        ("schedule: {at: 6}", "must be a time such as"),
        ("schedule: {at: '0001-01-01T00:00+05:00'}", "out of range"),
        ("schedule: {every: 1h, timezone: Europe}", "must be a time zone"),
        ("schedule: {every: 1h, timezone: ../UTC}", "must be a time zone"),
        ("schedule: {every: 1h, timzone: UTC}", "Did you mean timezone?"),
        ("late_after: 0", "late_after must be above zero"),
        ("on_problem: [json://secret, json://secret]", "://*** twice"),
    ],
)
def test_a_fault_is_reported_at_its_line(project, problems, setting, problem):
    (found,) = problems(project(TRACK % setting))
    assert found.startswith("shop/rerail.yaml:6: Track daily")
    assert problem in found


def test_a_moment_that_has_passed_and_a_leap_day_are_valid(project):
    for setting in ("schedule: {at: 2001-01-01T06:00}", "schedule: {cron: 0 6 29 2 *}"):
        assert [*load_catalog([project(TRACK % setting)]).schedules] == ["shop.daily"]


def test_a_schedule_must_give_a_process_its_required_parameters(project, problems):
    folder = project("""
        processes:
          close:
            params: {end: {required: true}, year: {required: true}, region: {required: true}}
            schedule: {every: 1d, params: {year: 2027}}
            tasks: {tell: {notify: "${PAGER}"}}
    """)
    assert problems(folder) == [
        "shop/rerail.yaml:5: Process close requires region. Add it to its schedule's params."
    ]


def test_pools_get_their_full_names_and_change_no_contract(project):
    catalog = load_catalog([project(POOLED % {"pool": "warehouse"})])
    assert catalog.pools == {"shop.warehouse": 2}
    assert catalog.projects["shop"].on_problem == ("${PAGER}",)
    assert catalog.stages["shop.q"].definition.pool == "shop.warehouse"
    assert catalog.processes["shop.close"].definition.tasks["load"].pool == "shop.warehouse"
    plain = load_catalog([project(POOLED % {"pool": "null"})])
    assert plain.stages["shop.q"].contracts == catalog.stages["shop.q"].contracts


def test_an_unknown_pool_gets_a_near_name(project, problems):
    found = problems(project(POOLED % {"pool": "warehous"}))
    assert [problem.split(":")[1] for problem in found] == ["5", "9"]
    assert all(problem.endswith("Did you mean warehouse?") for problem in found)


def test_a_pool_that_another_project_uses_cannot_go(project, problems):
    other = project("queries: {q: {sql: select 1, pool: shop.warehouse}}", name="finance")
    applied = load_catalog([project("pools: {warehouse: 2}"), other])
    (found,) = problems(project(), applied=applied)
    assert "finance.q is in the pool shop.warehouse" in found


def test_the_project_name_console_is_reserved(project, problems):
    (found,) = problems(project(name="console"))
    assert found.startswith("console/rerail.yaml:1: The project name console is reserved")
