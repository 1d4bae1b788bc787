"""Tie the table names in a SELECT to stages and stores."""

from collections.abc import Collection

from rerail.definitions.files import WrittenSql
from rerail.definitions.influences import calls_unknown_function, parameters, reads_clock
from rerail.definitions.logic import text_digest
from rerail.definitions.namespace import Lookup
from rerail.definitions.references import Reference, find_references
from rerail.definitions.rewriting import meant_by, rewrite
from rerail.definitions.statements import (
    SqlError,
    Statement,
    SwallowedLineError,
    parse_select,
    unfold,
)
from rerail.schemas.selects import Place, Sql


class Binder:
    """Binds the SQL of one stage or task. `way_out` says what to do if the parser gives up."""

    def __init__(
        self, label: str, lookup: Lookup, way_out: str = "list what it reads under `inputs`"
    ) -> None:
        self._home = lookup.home
        self._label = label
        self._lookup = lookup
        self._namespace = lookup.namespace
        self._way_out = way_out

    def parse(self, written: WrittenSql) -> Statement | None:
        try:
            return parse_select(self._unfolded(written))
        except SqlError as error:
            self._report(written.place, error)
            return None

    def bind(
        self, written: WrittenSql, listed: list[str] | None, replaced: Collection[str] = ()
    ) -> Sql | None:
        """`listed` has the full names under `inputs`, and is None if that key is absent.

        The tables outside Rerail that a test has `replaced` are bound like stages.
        """
        if (statement := self.parse(written)) is None:
            return None

        # A listed input is there under its bare name, whether or not the parser saw it read.
        by_preference = sorted(listed or (), key=lambda name: name.startswith(f"{self._home}."))
        bare = {name.partition(".")[2]: name for name in by_preference}
        if isinstance(statement.tree, SqlError):
            if listed is None:
                advice = f" If PostgreSQL accepts it, {self._way_out}."
                self._report(written.place, statement.tree, advice)
                return None
            return Sql(
                text=statement.text,
                place=written.place,
                relations=bare,
                digest=text_digest(statement),
                reads_unmanaged=True,
                reads_clock=True,
                params=None,
            )

        references = find_references(statement.tree, statement.tokens)
        stages: dict[Reference, str] = {}
        unmanaged = []
        for table in references.tables:
            if (name := ".".join(table.parts[-2:])) in replaced:
                stages[table] = name
                continue
            published = self._namespace.published.get(".".join(table.parts))
            if not published and self._is_unmanaged(table):
                unmanaged.append(table)
                continue
            place = written.place.below(statement.text.count("\n", 0, table.start))
            name = published or ".".join(table.parts)
            if "." in table.name:  # one quoted name, not a project's stage
                name = f'{self._home}."{name}"'
            if stage := self._lookup.input(name, place, self._label):
                stages[table] = stage
        relations, edits = rewrite(references, stages)
        qualified = {qualifier: meant_by(qualifier, stages) for qualifier in references.qualifiers}
        named = stages | {qualifier: stages[it] for qualifier, it in qualified.items() if it}
        unseen = {name: stage for name, stage in bare.items() if stage not in relations.values()}
        return Sql(
            text=statement.text,
            place=written.place,
            relations=unseen | relations,
            edits=edits,
            reads=[named[it] for it in sorted(named, key=lambda it: it.start)],
            digest=text_digest(statement, ((it.start, it.end) for it in named)),
            reads_unmanaged=bool(unmanaged),
            outside=sorted({table.parts[-2:] for table in unmanaged if table.parts[1:]}),
            reads_clock=reads_clock(statement.tree, statement.tokens),
            calls_unknown=calls_unknown_function(statement.tree, statement.tokens),
            params=parameters(statement.tokens),
        )

    def reuse(self, applied: Sql | None, written: WrittenSql) -> Sql | None:
        """The applied binding, if it still holds. Parsing is most of the time of an apply."""
        text = written.text.rstrip().removesuffix(";").rstrip()
        if not applied or not applied.digest or applied.text != text or written.unfolded:
            return None
        if self._namespace.has_other_published_names:
            return None
        if applied.reads_unmanaged or not all(map(self._lookup.can_read, applied.reads)):
            return None
        return applied.model_copy(update={"place": written.place})

    def rebind(self, sql: Sql, listed: list[str]) -> Sql:
        """SQL that was applied before, now that other projects have changed."""
        is_now_a_project = any(schema in self._namespace.projects for schema, _ in sql.outside)
        if sql.digest and not (is_now_a_project or self._namespace.has_other_published_names):
            return sql
        bound = self.bind(WrittenSql(sql.text, sql.place), listed)
        return bound.model_copy(update={"by": sql.by}) if bound else sql

    def _unfolded(self, written: WrittenSql) -> str:
        try:
            return unfold(written.text, written.unfolded) if written.unfolded else written.text
        except SwallowedLineError as error:
            applied = map(str.strip, self._namespace.applied_sql)
            if written.text.strip() not in applied:
                raise
            self._lookup.warn(written.place, f"{self._label}: the SQL {error}.")
            return written.text

    def _is_unmanaged(self, table: Reference) -> bool:
        match table.parts:
            case [name]:
                return (
                    name.startswith("pg_") and f"{self._home}.{name}" not in self._namespace.names
                )
            case [schema, _]:
                return schema not in self._namespace.projects
        return True

    def _report(self, start: Place, error: SqlError, advice: str = "") -> None:
        self._lookup.report(start.below(error.lines), f"{self._label}: the SQL {error}.{advice}")
