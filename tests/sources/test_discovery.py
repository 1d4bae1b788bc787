"""What `discover` prints runs as it is, and keeps each table equal to its original."""

import re
import sqlite3
from contextlib import closing

import pytest

from rerail import Client
from rerail.postgres import quote
from rerail.schemas.errors import UsageError
from tests.cli.conftest import rerail
from tests.engine.conftest import shop
from tests.sources.mariadb_server import app
from tests.sources.test_postgres import crm

__all__ = ["app", "crm", "rerail", "shop"]

ODD_NAMES = [
    "order",
    "Order Lines",
    "order_lines",
    "order-lines",
    "${HOME}",
    'it\'s "a" `b`; -- {{ c }}: #d',
    "two\nlines",
    "表",
    "2027",
    "null",
    "x" * 63,
]


@pytest.fixture
def project(shop, monkeypatch):
    shop.folder.mkdir()
    monkeypatch.chdir(shop.folder)
    return shop


async def loaded(shop, text):
    """Applies and runs it. Gives the settings and rows of each source."""
    names = re.findall(r"^  (\S+):$", text, re.MULTILINE)
    shop.write("rerail.yaml", f"{text}tracks: {{every: {{roots: [{', '.join(names)}]}}}}\n")
    await shop.client.apply(shop.folder)
    await shop.run("every")
    return {name.strip("'"): await shop.rows(name.strip("'")) for name in names}


def with_suggestions(text):
    return re.sub(r"# (cursor|lookback):", r"\1:", text)


def keys_and_cursors(found):
    return {
        it.name: (it.settings.get("key"), it.settings.get("cursor"), it.suggested.get("cursor"))
        for it in found.sources
    }


def odd_tables(names, quoted):
    return "".join(f"create table {quoted(it)} as select {n} as n;" for n, it in enumerate(names))


async def test_sqlite(project):
    names = [*ODD_NAMES, "y" * 70 + "1", "y" * 70 + "2"]
    with closing(sqlite3.connect("my app.db")) as db:
        db.executescript(f"""
            create table users (id integer primary key autoincrement, updatedAt datetime);
            create table pairs (a, b, created_at, primary key (b, a)) without rowid;
            create table mails (id text primary key, mail text not null unique, xmin, {"z" * 70});
            create table logs (line unique, updated_at);
            create unique index partly on logs (updated_at) where line > 1;
            create virtual table search using fts5(body);
            create view names as select id from users;
            create view broken as select * from gone;
            insert into users values (1, '2027-01-01 10:00'), (2, null);
            insert into mails values (null, 'a', 1, 2);
            insert into logs values (null, 1), (null, 1);""")
        found = await Client().discover("sqlite:///my app.db")
        assert keys_and_cursors(found) == {
            "users": (["id"], None, "updatedAt"),
            "pairs": (["b", "a"], None, None),
            "mails": (["mail"], None, None),
            "logs": (None, None, None),
        }
        assert [it.table for it in found.left_out] == ['"broken"', "names", '"search"']
        db.executescript(odd_tables(names, quote))
        found = await Client().discover("sqlite:///my app.db", views=True)
        rows = await loaded(project, found.yaml)
        assert {*((n,) for n in range(len(names)))} <= {it[0] for it in rows.values() if it}
        assert (len(rows), rows["order_lines"]) == (len(names) + 5, [(2,)])
        assert rows["mails"] == [(None, "a", 1, 2)]
        db.executescript("delete from users where id = 2")
    only = await Client().discover("sqlite:///my app.db", tables=["user?", "logs"])
    project.write("rerail.yaml", with_suggestions(found.yaml))
    await project.client.apply(project.folder)
    for source in only.sources:
        await project.run(source.name)
    assert (len(await project.rows("users")), len(await project.rows("logs"))) == (1, 2)


async def test_postgres(project, crm, monkeypatch):
    stamp = "before update on {0} for each row {1} execute function stamp()"
    await crm.db.execute(f"""
        create function stamp() returns trigger language plpgsql
            as 'begin new.at = now(); return new; end';
        create table users (id int primary key, at timestamptz not null default now());
        create table local (id int primary key, at timestamp not null default now());
        create table rarely (like users including all);
        create table nullable (id int primary key, at timestamptz default now());
        create trigger stamp {stamp.format("users", "")};
        create trigger stamp {stamp.format("local", "")};
        create trigger stamp {stamp.format("nullable", "")};
        create trigger stamp {stamp.format("rarely", "when (new.id > 5)")};
        create schema sales;
        create table sales.users (a int not null, b int unique, updated_at timestamptz, unique (a));
        create table parts (id int, created_at timestamptz not null) partition by list (id);
        create table part_1 partition of parts default;
        create table nothing ();
        insert into users values (1); insert into parts values (1, now()), (1, now())""")
    found = await Client().discover("${CRM_URL}")
    assert keys_and_cursors(found) == {
        "users": (["id"], "at", None),
        "local": (["id"], None, None),
        "rarely": (["id"], None, None),
        "nullable": (["id"], None, "at"),
        "sales_users": (["a"], None, "updated_at"),
        "parts": (None, None, None),
    }
    assert (found.variable, "lookback" in found.yaml) == (None, False)
    await crm.db.execute(odd_tables(ODD_NAMES, quote))
    rows = await loaded(project, (await Client().discover("${CRM_URL}")).yaml)
    assert {*((n,) for n in range(len(ODD_NAMES)))} <= {it[0] for it in rows.values() if it}
    assert (len(rows["users"]), len(rows["parts"])) == (1, 2)


async def test_a_role_is_offered_only_what_it_can_read_whole(project, crm, monkeypatch):
    role = f"reader_{await crm.db.fetchval('select current_database()')}"
    await crm.db.execute(f"""
        create role {role} login password 'swordfish';
        create table users (id int primary key, secret text); insert into users values (1, 's');
        create table closed (id int);
        create table guarded (id int); alter table guarded enable row level security;
        grant select (id) on users to {role}; grant select on guarded to {role}""")
    url = re.sub(r"://([^/@]*@)?", f"://{role}:swordfish@", re.sub(r"user=\w+&?", "", crm.url))
    found = await Client().discover(url)
    assert "swordfish" not in found.model_dump_json()
    assert [it.table for it in found.left_out] == ["public.closed", "public.guarded"]
    monkeypatch.setenv(found.variable, url)
    assert await loaded(project, found.yaml) == {"users": [(1,)]}


async def test_mariadb(project, app, monkeypatch):
    stamped = "not null default current_timestamp on update current_timestamp"
    app.sql(f"""
        create table users (id int primary key, seen timestamp {stamped});
        create table local (id int primary key, updated_at datetime {stamped});
        create table posts (
            id int primary key, owner int references users (id) on delete set null,
            updated_at timestamp {stamped});
        create table pairs (a int not null, b int not null, c int unique, unique (b, a));
        create table logs (id int auto_increment invisible primary key, created_at datetime);
        create view names as select id from users; create sequence numbers;
        insert into users (id) values (1); insert into logs values (null), (null)""")
    found = await Client().discover(app.url)
    assert keys_and_cursors(found) == {
        "users": (["id"], "seen", None),
        "local": (["id"], None, "updated_at"),
        "posts": (["id"], None, "updated_at"),
        "pairs": (["b", "a"], None, None),
        "logs": (None, None, None),
    }
    assert app.password not in found.model_dump_json()
    monkeypatch.setenv(found.variable, app.url)
    app.sql(odd_tables(ODD_NAMES, lambda name: f"`{name.replace('`', '``')}`"))
    rows = await loaded(project, (await Client().discover(app.url)).yaml)
    assert {*((n,) for n in range(len(ODD_NAMES)))} <= {it[0] for it in rows.values() if it}
    assert (len(rows["users"]), len(rows["logs"])) == (1, 2)
    of_server = await Client().discover(app.url.rpartition("/")[0], tables=["users"])
    assert [it.settings["table"] for it in of_server.sources] == [f"{app.name}.users"]


async def test_a_url_of_another_kind_is_not_quoted():
    with pytest.raises(UsageError, match="takes a URL such as") as raised:
        await Client().discover("oracle://scott:tiger@localhost/app")
    assert "tiger" not in str(raised.value)


def test_the_command(rerail):
    assert "no SQLite file at app.db" in rerail("discover", "sqlite:///app.db", status=1).stderr
    with closing(sqlite3.connect(rerail.folder / "app.db")) as db:
        db.execute("create table users (id integer primary key, updated_at text)")
    printed = rerail("discover", "sqlite:///app.db").stdout
    found = rerail.json("discover", "sqlite:///app.db")
    assert found["sources"][0]["suggested"] == {"cursor": "updated_at", "lookback": "1h"}
    assert (found["yaml"], rerail.files()) == (printed, ["app.db"])
    rerail.write("rerail.yaml", printed)
    rerail("validate")
