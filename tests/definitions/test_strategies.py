import pytest

from rerail.definitions.changes import changes_between
from rerail.definitions.loader import Installed, load_catalog
from rerail.schemas.catalog import Catalog

STAGES = "sources: {orders: {file: o.csv}}\nqueries: {top: {sql: select * from orders}}\n"
AUDIT = "audit: {extracted: {schema: raw, schema_override: true}}"
DAILY = "daily: {roots: orders, data_strategy: audit}"


@pytest.fixture
def shop(project):
    """Its strategies are on line 2, and its tracks on line 3."""

    def write(strategies=AUDIT, tracks=DAILY, name="shop"):
        return project(f"data_strategies: {{{strategies}}}\ntracks: {{{tracks}}}\n{STAGES}", name)

    return write


def test_any_project_may_use_a_strategy_and_override_what_it_allows(shop):
    track = "daily: {roots: orders, data_strategy: audit, extracted_schema: fy27}"
    catalog = load_catalog([shop(), shop("", track, "depot")])
    assert catalog.destination("shop.daily").schemas["extracted"] == "raw"
    assert catalog.destination("depot.daily").schemas["extracted"] == "fy27"
    assert Catalog.model_validate_json(catalog.model_dump_json()).strategies == catalog.strategies


@pytest.mark.parametrize(
    ("strategy", "expected"),
    [
        ("extracted: {database: new, mode: overwrite}", "Remove the mode"),
        ("extracted: {database: keep, mode: new_schema}", "needs `database: existing`"),
        ("extracted: {mode: overwrite}, processed: {mode: incremental}", "delta_merge"),
        ("delete_database_after_days: 3", "needs `database: new`"),
        ("extracted: {connection: 'host=h password=hunter2'}", "has a password"),
        ("extracted: 'host=h password=hunter2'", "must be a mapping"),
        ("extracted: {shema: raw}", "Did you mean schema?"),
        ("extracted: {database: nwe}, delete_database_after_days: 3", "Did you mean new?"),
        ("processed: {schema: rerail_data}", "reserved name"),
        ("renamed_from: audit", "is still at shop/rerail.yaml:2"),
    ],
)
def test_a_bad_strategy_is_refused_once_at_its_line(shop, problems, strategy, expected):
    (problem,) = problems(shop(f"audit: {{{strategy}}}"))
    assert problem.startswith("shop/rerail.yaml:2: Data strategy audit")
    assert expected in problem
    assert "hunter2" not in problem


@pytest.mark.parametrize(
    ("track", "expected"),
    [
        ("orders, data_strategy: audti", "Did you mean audit?"),
        ("orders, data_strategy: audit, processed_schema: x", "`schema_override: true`"),
        ("orders, data_strategy: audit, extracted_schema: shop", "a project's own schema"),
        ("orders, data_strategy: audit, extracted_schema: pg_x", "reserved name"),
        ("orders, extracted_schema: x", "but no data_strategy"),
        ("orders, data_strategy: audit, replicate: {schema: x}", "Keep one"),
        ("orders, processed_schema: y, replicate: {schema: x}", "Keep one"),
        ("orders, replicate: {schema: shop}", "a project's own schema"),
        ("orders, replicate: {schema: x, connection: 'postgres://u:hunter2@h'}", "has a password"),
        ("top, replicate: {schema: x}", "a query, not a source"),
    ],
)
def test_a_bad_track_is_refused_once_at_its_line(shop, problems, track, expected):
    (problem,) = problems(shop(tracks=f"daily: {{roots: {track}}}"))
    assert problem.startswith("shop/rerail.yaml:3: Track daily")
    assert expected in problem
    assert "hunter2" not in problem


@pytest.mark.parametrize(
    "elsewhere", ["database: keep", "connection: '${URL}'", "mode: new_schema"]
)
def test_a_projects_name_is_free_away_from_its_own_schema(shop, elsewhere):
    catalog = load_catalog([shop(f"audit: {{extracted: {{schema: shop, {elsewhere}}}}}")])
    assert catalog.destination("shop.daily").schemas["extracted"] == "shop"


def test_a_new_project_cannot_take_a_destinations_schema(shop, project, problems):
    (problem,) = problems(project(name="raw"), applied=load_catalog([shop()]))
    assert "The applied track shop.daily would write to raw" in problem


def test_names_are_unique_across_projects(shop, problems):
    (problem,) = problems(shop(tracks="", name="depot"), applied=load_catalog([shop()]))
    assert problem.startswith("depot/rerail.yaml:2: The name audit is taken")


def test_a_destination_table_has_one_owner(shop, problems):
    (problem,) = problems(shop("", name="depot"), applied=load_catalog([shop()]))
    assert problem.startswith("depot/rerail.yaml:3: Track daily would write depot.orders to raw.")
    assert "where shop.daily writes shop.orders" in problem


def test_tracks_share_a_table_only_under_one_strategy(shop, problems):
    assert len(load_catalog([shop(tracks=f"{DAILY}, {DAILY.replace('daily', 'b')}")]).tracks) == 2
    (problem,) = problems(shop(tracks=f"{DAILY}, b: {{roots: orders, replicate: {{schema: raw}}}}"))
    assert "which shop.b writes under another strategy" in problem


def test_only_the_tables_of_the_plan_are_claimed(shop):
    depot = shop("", DAILY.replace("orders", "top"), "depot")
    assert len(load_catalog([shop(), depot]).tracks) == 2


def test_a_used_strategy_changes_only_its_name_and_periods(shop, problems):
    applied = load_catalog([shop()])
    used = {"audit": applied.strategies["audit"].fixed}
    renamed = (
        "books: {renamed_from: audit, "
        "extracted: {schema: raw, schema_override: true, delete_after_days: 3}}"
    )
    track = DAILY.replace("audit", "books")
    after = load_catalog([shop(renamed, track)], Installed(applied, strategies=used))
    changes = changes_between(applied, after)
    strategies = [(it.name, it.change) for it in changes if it.kind == "strategy"]
    assert strategies == [("audit", "removed"), ("books", "added")]

    edited = shop(renamed.replace("raw", "other"), track)
    (problem,) = problems(edited, applied=applied, used=used)
    assert "has been used, so extracted.schema must stay raw" in problem
    assert "books" in load_catalog([edited], Installed(applied)).strategies


def test_removing_a_strategy_names_the_tracks_that_use_it(shop, problems):
    applied = load_catalog([shop(), shop("", DAILY.replace("orders", "top"), "depot")])
    (problem,) = problems(shop(""), applied=applied)
    assert "audit is gone, but is used by depot.daily, shop.daily" in problem


def test_a_strategy_deleted_by_force_blocks_no_apply(shop, project):
    whole = load_catalog([shop()]).projects["shop"]
    applied = Catalog(projects={"shop": whole.model_copy(update={"strategies": {}})})
    for folder in (project(name="depot"), shop("")):
        assert (
            load_catalog([folder], Installed(applied)).tracks["shop.daily"].data_strategy == "audit"
        )


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("extracted: {schema: shop}", "to shop, a project's own schema"),
        ("processed: {schema: pg, mode: new_result_set}", "pg_N, which is reserved"),
        ("extracted: {schema: x_5}, processed: {schema: x, mode: new_result_set}", "makes x_N"),
    ],
)
def test_a_strategy_that_no_track_could_use_is_refused(shop, problems, settings, expected):
    (problem,) = problems(shop(f"audit: {{{settings}}}", ""))
    assert problem.startswith("shop/rerail.yaml:2: Data strategy audit")
    assert expected in problem


def test_no_schema_has_a_name_that_a_run_could_give_its_own(shop, problems):
    fixed, per_run = "{extracted: {schema: raw_55}}", "{extracted: {schema: raw, mode: new_schema}}"
    for first, second, expected in (fixed, per_run, "make raw_N"), (per_run, fixed, "to raw_55"):
        applied = load_catalog([shop(f"audit: {first}")])
        depot = shop(f"books: {second}", DAILY.replace("audit", "books"), "depot")
        (problem,) = problems(depot, applied=applied)
        assert problem.startswith("depot/rerail.yaml:3: Track daily") and expected in problem

    elsewhere = fixed.replace("}}", ", connection: '${URL}'}}")
    assert "books" in load_catalog([shop(f"audit: {per_run}, books: {elsewhere}")]).strategies
