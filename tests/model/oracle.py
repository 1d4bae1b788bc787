"""The rows that a run may leave in a table, worked out from the files and the published inputs.

A derived table has one right answer, its rebuild. A history has one too, except where the manual
leaves the engine a choice, as between going on from a derived table's rows and rebuilding it once.
"""

from collections import Counter
from contextlib import suppress

from tests.model.memory import Row, without


class NoAnswerError(Exception):
    """A step that did this would have to fail."""


def rebuilt(place, stage, divisor):
    if stage.type == "source":
        return loaded(place, stage, files_of(place, stage))
    rows = select(place, stage, place.rows(stage.input), divisor)
    return write(place.project.settings(stage), [], [rows])


def files_of(place, source):
    """The names of those that a rebuild would read."""
    retracted = place.memory[source.id].retracted
    return tuple(it for it in place.world.files[source.folder] if it not in retracted)


def loaded(place, source, names):
    """What one load of these files gives."""
    names = names[-1:] if source.settings.delete_missing else names
    return write(source.settings, [], _contents(place, source, names))


def _contents(place, source, names):
    return [_screened(place, source, place.world.delivered[name]) for name in names]


def _screened(place, stage, rows):
    return without(Counter(rows), place.world.erased[place.project.table_of(stage).id])


def continued(place, stage, before, divisor):
    """Every bag of rows that a run of this history may leave, given those it had."""
    settings, memory = place.project.settings(stage), place.memory[stage.id]
    if stage.type == "model":
        return [_increment_of_dbt(place, stage, before)]
    answers = []
    # With no rows, or with rows that were derived, there is nothing that it could lose.
    is_empty = not before and not (memory.saw_expiry and stage.type == "source")
    may_start_over = not memory.last or not memory.last.is_history or is_empty
    if may_start_over or (not settings.accumulates and stage.load == "all"):
        with suppress(NoAnswerError):
            answers.append(rebuilt(place, stage, divisor))
    if not memory.last:
        return answers
    if stage.type == "source":
        names = [it for it in files_of(place, stage) if it not in memory.last.files]
        arrivals = [_contents(place, stage, names)]
        if arrivals[0] and not settings.accumulates:
            return answers
    else:
        arrivals = _results(place, stage, before, divisor)
    for batches in arrivals:
        for kept in _orders(memory, before):
            with suppress(NoAnswerError):
                answers.append(write(settings, kept, batches))
    return answers


def _increment_of_dbt(place, model, before):
    latest = max((row.serial for row in before), default=0)
    fresh = select(place, model, place.rows(model.input), None)
    fresh = Counter(row for row in fresh.elements() if row.serial > latest)
    return without(before, {row.id for row in fresh}) + fresh


def _results(place, stage, before, divisor):
    """What its SQL may give in this run. Each is a list of one batch, or of none."""
    now, memory = place.rows(stage.input), place.memory[stage.id]
    last, since = memory.last, place.input_runs(stage)
    results = []

    def offer(rows):
        with suppress(NoAnswerError):
            results.append([select(place, stage, rows, divisor)])

    if stage.load == "all":
        offer(now)
        return results
    if last.input == stage.input:
        # A row that went and came back between two readings may count as new, or not.
        stayed = last.input_rows.copy()
        earlier = [it for it in place.memory[stage.input].runs if it.time < last.time]
        restored = earlier[-1].rows if earlier else Counter()
        if memory.saw_rollback:
            stayed &= restored
        for run in since:
            stayed &= run.rows
        # Nor is an older row new that a rollback has put back.
        for seen in (last.input_rows, stayed, *[restored] * memory.saw_rollback):
            if fresh := now - seen:
                offer(fresh)
            else:
                results.append([])
    read = place.project[stage.input]
    settings = place.project.settings(stage)
    was_rebuilt = any(run.was_rebuild for run in since)
    starts_again = memory.is_accepted or last.input != read.id or place.is_reshaped(stage)
    is_snapshot = since and read.settings.strategy == "overwrite" and read.load != "changed"
    if settings.strategy != "append":
        if was_rebuilt or starts_again or is_snapshot or memory.saw_rollback:
            offer(now)
    elif is_snapshot:  # it records each result as it is
        offer(now)
    if starts_again and settings.strategy == "append":
        with suppress(NoAnswerError):
            results.append([select(place, stage, now, divisor) - before])
        results += [[batch - before for batch in batches] for batches in results]
    return results


def _orders(memory, rows):
    """A history's rows from weakest to strongest, for when it starts to merge by another key."""
    loaded_at = {row: run.time for run in memory.runs for row in run.added}
    by_load = sorted(rows.elements(), key=lambda row: (loaded_at.get(row, 0), row.serial))
    return by_load, sorted(by_load, key=lambda row: row.serial)


def write(settings, kept, batches):
    """The table that holds the rows `kept`, after each batch has been written by its strategy."""
    if settings.strategy == "scd2":
        return _versions(settings, kept, batches)
    if settings.strategy == "overwrite" and batches:
        kept = []
    if settings.strategy != "merge":
        return sum(batches, Counter(kept))

    def is_deleted(row):
        return settings.deleted_when and row.gone

    table = {key_of(settings, row): row for row in kept}
    for batch in batches:
        for key, row in _winners(settings, batch).items():
            if not (settings.latest_by and key in table and table[key].serial > row.serial):
                table[key] = row
    return Counter(row for row in table.values() if not is_deleted(row))


def _versions(settings, kept, batches):
    """No row comes late, since `serial` is its time."""
    closed = [row for row in kept if row.valid_to]
    present = {row.id: row for row in kept if not row.valid_to}
    for row in (row for batch in batches for row in batch):
        old, is_deleted = present.pop(row.id, None), settings.deleted_when and row.gone
        if old and not is_deleted and (old.team, old.n, old.gone) == (row.team, row.n, row.gone):
            present[row.id] = row._replace(valid_from=old.valid_from)
            continue
        if old:
            closed.append(old._replace(valid_to=row.serial))
        if not is_deleted:
            present[row.id] = row._replace(valid_from=row.serial)
    return Counter([*closed, *present.values()])


def _winners(settings, batch):
    rivals = {}
    for row in batch:
        rivals.setdefault(key_of(settings, row), []).append(row)
    winners = {}
    for key, rows in rivals.items():
        latest = max(row.serial for row in rows)
        best = [row for row in rows if row.serial == latest or not settings.latest_by]
        if len(best) > 1:
            raise NoAnswerError(f"{best} have the same key")
        winners[key] = best[0]
    return winners


def key_of(settings, row):
    return tuple(getattr(row, column) for column in settings.key)


def select(place, stage, bag, divisor):
    """What the stage's SQL gives, with these rows in place of its main input."""
    rows = [Row(it.id, it.team, it.n, it.gone, it.serial) for it in bag.elements()]
    match stage.sql:
        case "computed":
            rows = [it._replace(n=it.n + 1) for it in rows]
        case "filter":
            rows = [it for it in rows if it.n > 1]
        case "parameter" if rows and not divisor:
            raise NoAnswerError("division by zero")
        case "parameter":
            rows = [it for it in rows if it.n // divisor > 0]
        case "aggregate":
            rows = [_total(team, rows) for team in {it.team for it in rows}]
        case "join":
            others = [*place.rows(stage.joined).elements()]
            rows = [a._replace(n=a.n + b.n) for a in rows for b in others if b.id == a.team]
    return _screened(place, stage, rows)


def _total(team, rows):
    _, _, ns, gones, serials, *_ = zip(*(it for it in rows if it.team == team), strict=True)
    return Row(team, team, sum(ns), any(gones), max(serials))
