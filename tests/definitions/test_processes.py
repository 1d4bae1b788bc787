import pytest

from rerail.definitions.loader import Installed, load_catalog
from rerail.schemas.catalog import Catalog

FINANCE = """
    sources: {rates: {file: r.csv}}
    stores: {books: {shared: true}}
    tracks: {daily: {roots: rates}}
    processes: {audit: {tasks: {load: {stage: rates}}}}
"""
SHOP = """
    sources: {orders: {file: o.csv}}
    processes:
      close:
        triggers: [{stage: finance.rates, event: failed}, {stage: orders}]
        params: {period: {default: 2027-01}, region: {required: true}, note: }
        tasks:
          tell: {notify: "${OPS_URL}", after: book, when: select count(*) > 0 from finance.books}
          load: {stage: +orders}
          book: {python: "jobs:book", undo: "jobs:unbook", after: [load, refresh]}
          refresh: {track: finance.daily, when: sql/due.sql}
          audit: {process: finance.audit, params: {year: 2027}}
"""


@pytest.fixture
def catalog(project):
    shop = project(SHOP, files={"sql/due.sql": "select exists (table orders)"})
    return load_catalog([shop, project(FINANCE, "finance")])


@pytest.fixture
def process(project):
    """A project whose process `p` is written on line 4."""
    return lambda keys: project(f"sources: {{orders: {{file: o}}}}\nprocesses:\n  p: {{{keys}}}")


def test_names_are_resolved(catalog):
    close = catalog.processes["shop.close"].definition
    tasks = close.tasks
    targets = tasks["load"].stage, tasks["refresh"].track, tasks["audit"].process
    assert targets == ("+shop.orders", "finance.daily", "finance.audit")
    assert [trigger.stage for trigger in close.triggers] == ["finance.rates", "shop.orders"]
    assert (close.params["period"].default, tasks["audit"].params) == ("2027-01", {"year": "2027"})


def test_a_task_moves_only_to_follow_those_that_it_is_after(catalog):
    tasks = catalog.processes["shop.close"].definition.tasks
    assert list(tasks) == ["load", "refresh", "book", "tell", "audit"]


def test_conditions_are_bound_like_any_sql(catalog):
    conditions = catalog.processes["shop.close"].conditions
    assert {
        task: (*sql.relations.values(), str(sql.place)) for task, sql in conditions.items()
    } == {
        "tell": ("finance.books", "shop/rerail.yaml:8"),
        "refresh": ("shop.orders", "shop/sql/due.sql:1"),
    }


def test_processes_survive_json_and_the_next_apply(catalog):
    stored = Catalog.model_validate_json(catalog.model_dump_json())
    assert load_catalog([], Installed(stored)).model_dump_json() == catalog.model_dump_json()


def test_a_condition_comes_to_read_a_project_that_is_applied_later(project, process):
    applied = load_catalog([process("tasks: {t: {stage: orders, when: table finance.books}}")])
    catalog = load_catalog([project(FINANCE, "finance")], Installed(applied))
    assert [*catalog.processes["shop.p"].conditions["t"].relations.values()] == ["finance.books"]


@pytest.mark.parametrize(
    ("task", "words"),
    [
        ("", "Task t of p needs one of the keys stage, track, process, python, notify."),
        ("stage: orders, python: 'j:f'", "has stage and python. Keep one"),
        ("stag: orders", "unknown key stag. Did you mean stage?"),
        ("stage: order", "not a stage or store of shop. Did you mean orders?"),
        ("stage: p", "runs p, which is a process, not a stage or store"),
        ("track: orders", "runs orders, which is a source, not a track"),
        ("process: crm.sync", "there is no project crm"),
        ("process: p", "A cycle, in which each runs the next: shop.p -> shop.p."),
        ("stage: orders, undo: 'j:f'", "has undo, which only a python task takes"),
        ("stage: orders, message: hi", "has message, which only a notify task takes"),
        ("python: 'j:f', undo: unbook", "undo must be module:function"),
        ("python: book, undo: 'j:f'", "python must be module:function"),
        ("stage: orders, after: t", "each task is after the next: t -> t."),
        ("stage: orders, after: orders", "is after orders, which is not a task of p."),
        ("stage: orders, when: true", "the SQL must be a SELECT"),
        ("stage: orders, when: ''", "when must not be empty"),
        ("stage: orders, when: table order_s", "Did you mean orders?"),
        ("stage: orders, when: select 1 order by 1 using >", "move it into a query"),
        ("stage: orders, timeout: 0", "timeout must be above zero"),
        ("stage: orders, params: {a: [1]}", "params.a must be text"),
    ],
)
def test_one_mistake_in_a_task_is_one_problem(process, problems, task, words):
    [problem] = problems(process(f"tasks: {{t: {{{task}}}}}"))
    assert problem.startswith("shop/rerail.yaml:4: ")
    assert words in problem


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("", "Process p needs the key tasks."),
        ("tasks: {}", "tasks must not be empty"),
        ("tasks: [orders]", "tasks must be a mapping"),
        ("tasks: {Load: {stage: orders}}", "each name under tasks must be lower-case"),
        ("TASKS, params: {a: {default: x, required: true}}", "a is required and has a default"),
        ("TASKS, params: {a: {defalt: x}}", "Did you mean default?"),
        ("TASKS, triggers: [{stag: orders}]", "Did you mean stage?"),
        ("TASKS, triggers: [{stage: orders, event: suceeded}]", "Did you mean succeeded?"),
        ("TASKS, triggers: [{stage: p}]", "is triggered by p, which is a process, not a stage"),
        ("TASKS, triggers: orders", "each item of triggers must be a mapping"),
    ],
)
def test_one_mistake_in_a_process_is_one_problem(process, problems, keys, words):
    [problem] = problems(process(keys.replace("TASKS", "tasks: {t: {stage: orders}}")))
    assert problem.startswith("shop/rerail.yaml:4: ")
    assert words in problem


def test_a_faulty_task_hides_nothing_about_the_rest(project, problems):
    folder = project("""
        sources: {orders: {file: o.csv}}
        processes:
          p:
            triggers:
              - stage: orders
              - event: failed
                stage: order
            tasks:
              first: orders
              load:
                stage: orders
                after:
                  - frist
              a: {stage: orders, after: [first, b]}
              b: {process: q, after: a}
          q: {tasks: {back: {process: p}}}
    """)
    expected = [
        (4, "A cycle, in which each runs the next: shop.p -> shop.q -> shop.p."),
        (8, "Process p is triggered by order, which is not a stage of shop. Did you mean orders?"),
        (10, "Task first of p must be a mapping of keys to values, not 'orders'."),
        (14, "Task load of p is after frist, which is not a task of p. Did you mean first?"),
        (15, "Process p has a cycle, in which each task is after the next: a -> b -> a."),
    ]
    assert problems(folder) == [f"shop/rerail.yaml:{line}: {text}" for line, text in expected]


@pytest.mark.parametrize(
    "task",
    [
        "'slack://hunter2/ops'",
        "{notify:slack://hunter2/ops}",
        "{notfy: 'mailto://me:hunter2@example.com'}",
        "{notify: mailto://example.com?to=a,b&pass=hunter2}",
        "{notify: ['slack://hunter2']}",
        "{python: 'mailto://me:hunter2@example.com'}",
        "{stage: 'mailto://me:hunter2@example.com'}",
    ],
)
def test_a_problem_never_shows_a_url(process, problems, task):
    assert "hunter2" not in "".join(problems(process(f"tasks: {{t: {task}}}")))


def test_processes_nest_32_deep_and_no_deeper(project, problems):
    def nested(levels):
        chain = [f"  p{n}: {{tasks: {{t: {{process: p{n - 1}}}}}}}" for n in range(2, levels + 1)]
        return project("\n".join(["processes:", "  p1: {tasks: {t: {python: 'j:f'}}}", *chain]))

    assert len(load_catalog([nested(32)]).processes) == 32
    assert problems(nested(2000)) == [
        "shop/rerail.yaml:35: Processes are limited to 32 levels, "
        "but from shop.p33 to shop.p1 there are 33."
    ]


def test_a_change_may_not_break_an_applied_process(project, problems, catalog):
    found = problems(project("", "finance"), applied=catalog)
    assert [problem.partition(", which is not a")[0] for problem in found] == [
        "shop/rerail.yaml:4: The applied process shop.close is triggered by finance.rates",
        "shop/rerail.yaml:4: The applied process shop.close runs finance.audit",
        "shop/rerail.yaml:4: The applied process shop.close runs finance.daily",
        "shop/rerail.yaml:8: The applied process shop.close reads finance.books",
    ]


@pytest.mark.parametrize(
    "body",
    [
        "on_problem: [URL]",
        "processes: {p: {on_problem: [URL], tasks: {t: {python: 'jobs:t'}}}}",
        "processes: {p: {tasks: {t: {notify: URL}}}}",
    ],
)
@pytest.mark.parametrize(
    "url",
    [
        "json://me:hunter2@pager/",
        "pagerduty://hunter2@hunter2",
        "tgram://123456:hunter2hunter2hunter2/${CHAT}",
        "json://pager/hook?token=hunter2hunter2hunter2",
    ],
)
def test_a_secret_in_a_notification_url_is_refused(project, problems, body, url):
    [problem] = problems(project(body.replace("URL", f"'{url}'")))
    assert "definitions are stored" in problem
    assert "hunter2" not in problem


def test_a_condition_cannot_read_what_leaves_no_table(project, problems):
    [problem] = problems(
        project(
            "queries: {v: {sql: select true, table_strategy: virtual}}\n"
            "processes: {p: {tasks: {t: {stage: v, when: table v}}}}"
        )
    )
    assert "shop.v, which is virtual" in problem
