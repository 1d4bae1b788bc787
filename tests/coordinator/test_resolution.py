import random
from itertools import pairwise

import pytest

from rerail.coordinator.planning.resolution import full_name, plan_for, resolve, resolve_stage
from rerail.schemas.catalog import Catalog
from rerail.schemas.definitions import Analysis, Export, Input, Query, Source, Store, Track
from rerail.schemas.errors import UsageError
from rerail.schemas.processes import Process, Task
from rerail.schemas.projects import ProcessModel, Project
from rerail.schemas.selects import Place, Sql
from rerail.schemas.stages import AnalysisStage, ExportStage, QueryStage, SourceStage

PLACE = Place(file="rerail.yaml", line=1)
STORES = "a.s1>a.a1>a.t1>a.e1 b.a2>a.t1 a.a1>a.t2>a.q2"


def stage(name, inputs, outputs):
    """Its first letter makes it a source, an export, an analysis, a query or a virtual query."""
    common = {
        "name": name,
        "place": PLACE,
        "inputs": dict.fromkeys(inputs, Input()),
    }
    if ".s" in name:
        return SourceStage(**common, definition=Source(file="in.csv"))
    if ".e" in name:
        return ExportStage(**common, definition=Export(input=inputs[0], file="out.csv"))
    if ".a" in name:
        return AnalysisStage(**common, definition=Analysis(python="j:f", outputs=outputs))
    query = Query(table_strategy="virtual" if ".v" in name else "overwrite")
    return QueryStage(**common, definition=query, sql=Sql(text="select", place=PLACE))


def graph(paths, tracks=None, processes=None):
    """A name that starts with t is a store: what leads to it writes it."""
    inputs = {}
    for path in paths.split():
        names = path.split(">")
        inputs.setdefault(names[0], [])
        for read, reader in pairwise(names):
            inputs.setdefault(reader, []).append(read)
    stores = {name: Store() for name in inputs if ".t" in name}
    stages = {
        name: stage(name, reads, [store for store in stores if name in inputs[store]])
        for name, reads in inputs.items()
        if name not in stores
    }
    parts = {"stages": stages, "stores": stores, "tracks": tracks, "processes": processes}
    projects = {
        project: Project(
            name=project,
            folder="",
            digest="",
            **{
                key: {name: item for name, item in (part or {}).items() if name[0] == project}
                for key, part in parts.items()
            },
        )
        for project in "ab"
    }
    return Catalog(projects=projects)


def names(plan):
    return " ".join(step.stage for step in plan.steps)


@pytest.mark.parametrize(
    ("paths", "roots", "exclude", "planned"),
    [
        ("b.s1>b.q1>b.e1 a.s3>a.q3>b.q1", "b.e1", "", "a.s3 b.s1 a.q3 b.q1 b.e1"),
        ("b.s1>b.q1 b.s11>b.q1>b.e1 b.s1>a.q3>a.e3 a.s3>a.q3", "b.s1 b.s11", "",
         "b.s1 b.s11 a.q3 b.q1 a.e3 b.e1"),
        ("b.s1>b.q1>b.e1 b.s2>b.q2>b.e2 b.q2>a.q3>a.e3", "b.q1 b.q2", "",
         "b.q1 b.q2 a.q3 b.e1 b.e2 a.e3"),
        ("a.s1>a.q1>a.e1 a.s11>a.q1 a.s2>a.q2>a.q1", "a.e1", "a.s11 a.q2", "a.s1 a.q1 a.e1"),
        ("a.s1>a.q1>a.e1 a.s1>a.q2", "+a.q1", "", "a.s1 a.q1 a.e1"),
        ("a.s1>b.q1>a.q2 a.s1>a.q3", "a.s1", "b.*", "a.s1 a.q3"),
        ("a.s1>a.v1>a.v2>a.q1 a.v1>a.q2", "a.q1", "", "a.v1 a.v2 a.q1"),
        ("a.s1>a.v1>a.e1", "a.e1", "a.v1", "a.v1 a.e1"),
        (STORES, "a.e1", "", "a.s1 b.a2 a.a1 a.e1"),
        (STORES, "a.a1", "", "a.a1 a.e1 a.q2"),
        (STORES, "a.t1", "", "a.a1 b.a2 a.e1 a.q2"),
        (STORES, "+a.t2", "", "a.s1 a.a1 a.e1 a.q2"),
        (STORES, "a.e1", "a.t2", "b.a2 a.e1"),
    ],
)  # fmt: skip
def test_plans(paths, roots, exclude, planned):
    assert names(resolve(graph(paths), roots.split(), exclude.split())) == planned


def test_a_plan_explains_itself():
    catalog = graph("a.s1>a.q1>a.e1 a.s1>a.q2>a.q1 a.s2>a.q2 a.s3>a.v1>a.q3 a.s4>a.q3")
    plan = resolve(catalog, ["a.e1", "a.s4"], ["a.q2"])
    assert {step.stage: step.reason for step in plan.steps} == {
        "a.e1": "a root",
        "a.q1": "upstream of a.e1",
        "a.s1": "upstream of a.e1, through a.q1",
        "a.s4": "a root",
        "a.q3": "downstream of a.s4",
        "a.v1": "a virtual input of a.q3",
    }
    assert [(e.stage, e.cut_off) for e in plan.excluded] == [("a.q2", ("a.s2",))]


def test_a_stage_runs_alone_or_with_what_it_needs():
    catalog = graph("a.s1>a.v1>a.q1>a.e1")
    assert names(resolve_stage(catalog, "a.e1")) == "a.e1"
    assert names(resolve_stage(catalog, "a.q1")) == "a.v1 a.q1"
    assert names(resolve_stage(catalog, "a.q1", upstream=True)) == "a.s1 a.v1 a.q1"


def test_running_a_store_runs_the_analyses_that_write_it():
    label, plan = plan_for(graph(STORES), "t1")
    assert (label, names(plan)) == ("a.t1", "a.a1 b.a2")
    assert {step.reason for step in plan.steps} == {"writes a.t1"}
    assert names(plan_for(graph(STORES), "+t2")[1]) == "a.s1 a.a1"


def test_a_writer_of_an_excluded_store_cannot_be_a_root():
    with pytest.raises(UsageError, match=r"a\.a1 is both a root and excluded by a\.t2"):
        plan_for(graph(STORES), None, roots=["a1"], exclude=["t2"])


CLOSE = Process(tasks={"load": Task(stage="a.s1")})
TYPED = graph(
    "a.s1>a.quota>a.e1 a.quota>b.q2 b.s1 a.tips",
    {"a.daily": Track(roots=["a.quota"])},
    {"a.close": ProcessModel(name="a.close", place=PLACE, definition=CLOSE)},
)


@pytest.mark.parametrize(
    ("asked", "label", "planned"),
    [
        ({"target": "quota"}, "a.quota", "a.quota"),
        ({"target": "+quota"}, "a.quota", "a.s1 a.quota"),
        ({"target": "e1", "upstream": True, "exclude": ["s*"]}, "a.e1", "a.quota a.e1"),
        ({"target": "daily", "exclude": ["q2"]}, "a.daily", "a.quota a.e1"),
        ({"target": "daily", "upstream": True}, "a.daily", "a.s1 a.quota a.e1 b.q2"),
        ({"target": None, "roots": ["+q2", "b.s1"]}, "roots +b.q2, b.s1", "a.s1 b.s1 a.quota b.q2"),
    ],
)
def test_names_as_users_type_them(asked, label, planned):
    target, plan = plan_for(TYPED, **asked)
    assert (target, names(plan)) == (label, planned)


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"target": "dayly"}, "Did you mean a.daily?"),
        ({"target": "b.quota"}, "Did you mean a.quota?"),
        ({"target": "s1"}, "Write a.s1 or b.s1."),
        ({"target": "daily", "exclude": ["a.*"]}, "a.quota is both a root and excluded by a.*"),
        ({"target": "daily", "exclude": ["bb.*"]}, "No stage matches bb.*. Did you mean b.*?"),
        ({"target": None, "roots": ["daily"]}, "a.daily is a track"),
        ({"target": "close"}, "a.close is a process"),
        ({"target": "daily", "exclude": ["close"]}, "a.close is a process"),
        ({"target": "tip"}, "Did you mean a.tips?"),
        ({"target": "tips"}, "No analysis writes the store a.tips"),
        ({"target": None}, "Give either"),
    ],
)
def test_bad_requests(asked, words):
    with pytest.raises(UsageError) as raised:
        plan_for(TYPED, **asked)
    assert words in str(raised.value)


def test_a_shared_project_is_no_reason_to_suggest_a_name():
    with pytest.raises(UsageError, match=r"named a\.zz\.$"):
        full_name(TYPED, "a.zz")


def test_a_chain_deeper_than_the_stack():
    chain = [f"a.q{n}" for n in range(3000)]
    assert names(resolve(graph(">".join(chain)), chain[:1])).split() == chain


def naive_plan(edges, roots, excluded):
    def closure(found, pairs):
        while more := {to for origin, to in pairs if origin in found} - found:
            found = found | more
        return found

    bare = {root.lstrip("+") for root in roots}
    upward = {root.lstrip("+") for root in roots if root[0] == "+" or ".e" in root}
    up = closure(upward, [(reader, read) for read, reader in edges if read not in excluded])
    down = closure(bare, [(read, reader) for read, reader in edges if reader not in excluded])
    return closure(up | down, [(reader, read) for read, reader in edges if ".v" in read])


def random_graph(rng):
    """Every name, and the edges between them. A store comes after the analyses that write it."""
    nodes, edges = ["a.s0"], []
    for number in range(1, rng.randint(4, 14)):
        kind = rng.choice("sqqveaa")
        name = f"{rng.choice('ab')}.{kind}{number}"
        tables = [other for other in nodes if other[2] not in "ea"]
        reads = {"s": 0, "e": 1}.get(kind, rng.randint(1, min(3, len(tables))))
        edges += [(read, name) for read in rng.sample(tables, reads)]
        nodes.append(name)
        if kind == "a":
            store = f"{rng.choice('ab')}.t{number}"
            writers = [other for other in nodes if ".a" in other]
            edges += [(writer, store) for writer in writers if writer == name or rng.random() < 0.4]
            nodes.append(store)
    return nodes, edges


def without_stores(names, edges):
    """Each store gives way to its writers, which take over its +."""
    stages = []
    for name in names:
        plus, bare = name[: name.count("+")], name.lstrip("+")
        stages += [plus + w for w, store in edges if store == bare] if ".t" in name else [name]
    return stages


def test_random_graphs_match_a_naive_model():
    for seed in range(500):
        rng = random.Random(seed)
        nodes, links = random_graph(rng)
        catalog = graph(" ".join([*nodes, *map(">".join, links)]))
        picked = rng.sample(nodes, 4)
        split = rng.randint(1, 3)
        asked, exclude = [rng.choice(["", "+"]) + n for n in picked[:split]], picked[split:]
        roots, excluded = without_stores(asked, links), without_stores(exclude, links)
        edges = [
            (stage, reader)
            for read, reader in links
            for stage in without_stores([read], links)
            if ".t" not in reader
        ]
        if {root.lstrip("+") for root in roots}.intersection(excluded):
            with pytest.raises(UsageError, match="both a root and excluded"):
                resolve(catalog, asked, exclude)
            continue

        plan = resolve(catalog, asked, exclude)

        order, expected = names(plan).split(), naive_plan(edges, roots, excluded)
        assert sorted(order) == sorted(expected), seed
        for position, step in enumerate(plan.steps):
            inputs = {read for read, reader in edges if reader == step.stage}
            assert set(step.after) == inputs & expected <= set(order[:position]), seed
        explained = {name for e in plan.excluded for name in (e.stage, *e.cut_off)}
        assert explained - expected == naive_plan(edges, roots, []) - expected, seed
        assert names(resolve(catalog, asked[::-1], exclude[::-1])) == names(plan), seed
