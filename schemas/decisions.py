"""What a stage's next run does to one of its tables. This is decided here and nowhere else. Pure.

A derived table equals its rebuild, so it is rebuilt unless less is known to give the same rows.
A history never loses or doubles a row unasked, so its run is refused unless it is known not to.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Flag, auto
from typing import Literal, NamedTuple

from rerail.schemas.contracts import ADOPTED, Contract, Follows
from rerail.schemas.coverage import Coverage
from rerail.schemas.windows import EVERYTHING, Window, within, without
from rerail.words import count

Action = Literal["skip", "increment", "rebuild", "refuse"]
# What the request asks to have rebuilt. After an erase that is derived rows, but not their columns.
Rebuilds = Literal["nothing", "derived", "everything", "after an erase"]

_BY_WEIGHT: tuple[Action, ...] = ("skip", "increment", "rebuild", "refuse")
_GAP = "a tick has left a gap"


class Change(Flag):
    """What has happened to an input since a stage last read it."""

    NONE = 0
    INSERTED = auto()
    UPDATED = auto()
    DELETED = auto()
    UNRECORDED = auto()  # its undo data does not tell which rows
    RESHAPED = auto()  # its columns changed
    REPLACED = auto()  # rows that the stage had read were written again, and now look new
    EXPIRED = auto()  # it was deleted whole by its data strategy
    ERASED = auto()  # rows have gone from it, and from its undo data
    TAKEN_BACK = auto()  # rows that the stage had read were rolled back
    EARLIER = auto()  # this run sees it as it was before the stage's last run did
    UNREAD = auto()  # the stage has never read this table
    UNKNOWN = auto()  # it is fetched or made anew for each run

    ROWS = INSERTED | UPDATED | DELETED


_FOLLOWED: dict[Follows, Change] = {
    "nothing": Change.NONE,
    "inserts": Change.INSERTED,
    "updates": Change.INSERTED | Change.UPDATED,
    "rows": Change.ROWS | Change.TAKEN_BACK,
    "windows": Change.ROWS | Change.UNRECORDED | Change.TAKEN_BACK,
    "everything": ~Change.NONE,
}


_REPEATS = {
    Change.EXPIRED: "{} has expired, and its rows are loaded anew",
    Change.REPLACED | Change.UNREAD: "rows of {} that it has taken are written anew",
    Change.RESHAPED: "the columns of {} have changed",
    Change.UNRECORDED: "the changes to {} are not on record row by row",
}


class InputChange(NamedTuple):
    """Of a table that the stage reads, of a source's files or server, or of an export's file."""

    name: str
    change: Change
    is_read_in_part: bool = False
    is_overwritten: bool = False  # so each of its runs is a new snapshot, and no repetition


class Undone(NamedTuple):
    """Where a history's rows came from, that has since been rolled back."""

    table: str
    taken_in: int  # the first execution that took from it
    is_since_accept: bool = False  # so whoever accepted could not know of this rollback


@dataclass(frozen=True)
class Situation:
    name: str  # of the stage, as a command takes it
    now: Contract
    then: Contract | None = None  # of its last load, if the table still has what it wrote
    inputs: Sequence[InputChange] = ()
    rebuilds: Rebuilds = "nothing"
    rows: int = 0  # that it has in the table
    track: str | None = None  # whose destination the table is in
    unbuilt_input: str | None = None
    outdated_view: str | None = None  # an input that has to run before it can be read
    leftovers: str | None = None  # a former writer whose rows have to leave the table
    leftover_history: str | None = None  # one whose rows exist nowhere else
    coverage: Coverage | None = None  # if it loads windows
    is_batch: bool = False  # of a backfill, which asks only for what is lacking
    # Only a history is asked these two.
    undone_rows: Undone | None = None
    input_with_undone_rows: str | None = None

    @property
    def is_accepted(self) -> bool:
        return self.now.accepted_in > (self.then.accepted_in if self.then else 0)

    @property
    def is_edited(self) -> bool:
        return self.now.terms != (self.then or self.now).terms

    @property
    def has_gaps(self) -> bool:
        """That this run is to make up."""
        return bool(self.coverage and self.coverage.gaps)

    @property
    def follows_all_rows(self) -> bool:
        """As a derived table of windows does once it has been rebuilt, so that it needs none."""
        covered = self.coverage.covered if self.coverage else ()
        return not self.now.history and EVERYTHING in covered

    @property
    def doubled_windows(self) -> list[Window]:
        """The parts of its own window whose rows it has, if it appends what `start` picks."""
        shape, coverage = self.now.shape, self.coverage
        if not (coverage and coverage.own and shape.load == "all" and shape.appends):
            return []
        return within([coverage.own], coverage.covered)

    @property
    def has_later_ticks(self) -> bool:
        """Whether it would merge what `start` picks over the rows of later windows."""
        shape, coverage = self.now.shape, self.coverage
        if not (coverage and (own := coverage.own) and shape.load == "all" and not shape.appends):
            return False
        is_due = bool(without([own], coverage.made_up or ()))
        return is_due and any(own.end < it.end for it in coverage.covered)

    def heeds(self, table: str) -> bool:
        """Whether a change of this input calls for a run."""
        if not (self.now.history and _waits_for_changes(self.now)):
            return True
        return any(it.name == table and it.is_read_in_part for it in self.inputs)

    def command(self, verb: str) -> str:
        return f"`rerail {verb} {self.name}{f' --track {self.track}' if self.track else ''}`"


class Decision(NamedTuple):
    action: Action
    why: str  # a clause, or for a refusal whole sentences with the ways on
    is_asked: bool = False  # a rebuild that the request wants, which forgets the columns too
    restates: bool = False  # a rebuild that may write rows again which its readers have taken
    rereads: bool = False  # an increment that may meet input rows for the second time
    harm: bool = False  # a refusal that an edit can cause, and `apply --accept` can lift


def decide(situation: Situation) -> Decision:
    now, then = situation.now, situation.then
    is_asked = situation.rebuilds == "everything" or (
        situation.rebuilds == "derived" and not now.history
    )
    is_allowed = situation.rebuilds == "everything" or situation.is_accepted
    if then and not is_allowed and (harm := _harm_of_edit(then, now, situation.rows)):
        return _refusal(harm, *_ways_on(situation, "Take the edit back"), harm=True)
    if not is_allowed and (former := situation.leftover_history):
        harm = f"Its next run would delete the rows that the history {former} has left there."
        return _refusal(harm, _ways_on(situation, "Take the edit back")[0], harm=True)
    if situation.unbuilt_input:
        return _refusal(f"Its input {situation.unbuilt_input} has not been built. Run that first.")
    if situation.outdated_view:
        return _refusal(f"The view {situation.outdated_view} is out of date. Run that first.")
    if is_asked:
        decision = Decision("rebuild", "that was asked for", is_asked=True, restates=True)
    else:
        decision = _of_history(situation) if now.history else _of_derived(situation)
    if now.shape.load == "window" and now.window is None:
        needs = "needs --param start=VALUE --param end=VALUE."
        if now.reads_its_window and decision.action in ("increment", "rebuild"):
            return _refusal(f"Its SQL reads its window, so a rebuild too {needs}")
        if decision.action == "increment" and not (
            situation.has_gaps or situation.follows_all_rows
        ):
            afresh = f"To start it afresh instead: {situation.command('rebuild')}"
            return _refusal(f"It loads a window, so it {needs}", afresh)
    if (coverage := situation.coverage) and coverage.problem and decision.action == "increment":
        return _refusal(coverage.problem, "Give it another --param start=VALUE --param end=VALUE.")
    if situation.is_batch and decision.action == "increment" and situation.doubled_windows:
        return _refusal(
            f"It has appended the rows of {situation.doubled_windows[0]} already. Backfill only "
            f"the windows that it lacks, or add --exclude {situation.name}. To append them again: "
            f"{situation.command('run')} with --param start=VALUE --param end=VALUE."
        )
    return decision


def weightiest(decisions: Sequence[Decision]) -> Decision:
    """What stands for a stage that has several tables."""
    return max(decisions, key=lambda decision: _BY_WEIGHT.index(decision.action))


def why_stale(situation: Situation) -> str | None:
    """Why the table no longer follows from its definition and its inputs."""
    if situation.then is None:
        return None
    if situation.is_edited:
        return _edit(situation.then)
    if situation.leftovers:
        return f"{situation.leftovers} no longer writes it"
    if situation.undone_rows:
        return f"{situation.undone_rows.table} was rolled back"
    if situation.has_gaps:
        return _GAP
    return _first_change([it for it in _awaited(situation) if it.change != Change.UNKNOWN])


def _edit(then: Contract) -> str:
    return "its rows were adopted" if then.logic == ADOPTED else "its definition has changed"


def _harm_of_edit(then: Contract, now: Contract, rows: int) -> str | None:
    """What a new contract would do to the rows of a history."""
    old, new, kept = then.shape, now.shape, f"its {count(rows, 'row')}"
    edits = {
        "its dbt strategy or unique_key changes": old.dbt_method != new.dbt_method and now.history,
        f"its table_strategy changes from {old.strategy} to {new.strategy}": (
            old.strategy != new.strategy
        ),
        "its delete_missing changes": old.delete_missing != new.delete_missing,
        "its key changes": old.key != new.key,
        "its latest_by changes": old.timed_by != new.timed_by,
        "it has a new deleted_when": new.deleted_when not in (None, old.deleted_when),
        "it reads its rows another way": (old.origin, old.cursor) != (new.origin, new.cursor),
        "its `records` changes": old.records != new.records,
        "its load configuration changes": old.inputs != new.inputs,
        "it becomes derived": not now.history,
        "each run of its input comes to replace all rows": (
            new.appends and not {*now.overwritten_inputs} <= {*then.overwritten_inputs}
        ),
    }
    edit = next((edit for edit, is_made in edits.items() if is_made), None)
    if not (edit and then.history and rows):
        return None
    if not (now.history and new.keeps_rows):
        effect = f"replace {kept} with what its inputs give now"
    elif _strands_versions(then, now):
        effect = f"not know where {kept} belong, and it would need a rebuild"
    elif new.appends:
        effect = f"keep {kept}, and could append them again"
    else:
        effect = f"delete or replace any of {kept} by the new settings"
    return f"It is a history, and {edit}, so its next run would {effect}."


def _strands_versions(then: Contract, now: Contract) -> bool:
    old, new = then.shape, now.shape
    is_versioned = old.strategy == new.strategy == "scd2"
    return is_versioned and (old.key, old.timed_by) != (new.key, new.timed_by)


def _of_derived(situation: Situation) -> Decision:
    now, then = situation.now, situation.then
    in_window: Action = "increment" if now.follows == "windows" else "rebuild"
    if then is None:
        return Decision(in_window, "it has not been built")
    if situation.is_edited:
        return Decision("rebuild", _edit(then), restates=True)
    if now.shape.strategy == "view":
        return _of_view(situation)
    has_erased_rows = any(Change.ERASED in it.change for it in situation.inputs)
    if has_erased_rows or situation.rebuilds == "after an erase":
        return Decision("rebuild", "rows have been erased upstream", restates=now.only_appends)
    followed = _FOLLOWED[now.follows]
    changed = [it for it in situation.inputs if it.change]
    beyond = [it for it in changed if not (it.is_read_in_part and it.change in followed)]
    reasons = (
        situation.leftovers and f"{situation.leftovers} no longer writes it",
        beyond and _why_not_followed(beyond),
        now.params != then.params and "a parameter that it reads has changed",
        then.time_zone not in ("", now.time_zone) and "the server's time zone has changed",
        (now.is_volatile or then.is_volatile)
        and "it reads the clock, or something else that Rerail cannot watch",
    )
    if why := next(filter(None, reasons), None):
        return Decision("rebuild", str(why), restates=now.only_appends)
    if why := _first_change(changed):
        return Decision("increment", why)
    if situation.has_gaps:
        return Decision(in_window, _GAP)
    if now.window not in (None, then.window):
        return Decision(in_window, "it loads another window")
    if now.window and situation.coverage and situation.coverage.unwatched:
        return Decision(in_window, "it has never been checked for late rows")
    return Decision("skip", "nothing that it reads has changed")


def _of_view(situation: Situation) -> Decision:
    """It shows the rows of its inputs, whatever becomes of those."""
    wordings = {
        Change.UNREAD: "it has not read {} from there before",
        Change.RESHAPED: "the columns of {} have changed",
    }
    if why := _worded(wordings, situation.inputs):
        return Decision("rebuild", why)
    if situation.now.is_volatile or (situation.then and situation.then.is_volatile):
        return Decision("rebuild", "it reads something that Rerail cannot watch")
    return Decision("skip", "it is a view, and its definition is as it was")


def _of_history(situation: Situation) -> Decision:
    now, then = situation.now, situation.then
    if stale := situation.input_with_undone_rows:
        return _refusal(
            f"{stale} still holds rows made from rolled-back ones, and this history would keep "
            "them. Run that first."
        )
    if then is None:
        return Decision("increment", "it has not been built")
    repeated = _repeated_input(situation)
    undone = situation.undone_rows if now.shape.keeps_rows else None
    if not (then.history and situation.rows):  # nothing is at stake yet
        if repeated or undone or not _goes_on_from(then, now):
            return Decision("rebuild", "it starts its history afresh", restates=True)
    elif _strands_versions(then, now):
        return _refusal(
            "Its versions were made under another key or latest_by. Take the edit back, or start "
            f"afresh with {situation.command('rebuild')}."
        )
    elif undone and (undone.is_since_accept or not situation.is_accepted):
        return _refusal(
            f"It holds rows that execution {undone.taken_in} took from {undone.table}, which has "
            "since been rolled back.",
            *_ways_on(situation, f"Repeat {situation.command('rollback')} back to that run"),
        )
    elif repeated and not situation.is_accepted:
        effect = "could be appended again" if now.shape.appends else "would be computed again"
        cause = _worded(_REPEATS, [repeated])
        return _refusal(
            f"It is a history, and {cause}, so its {count(situation.rows, 'row')} {effect}.",
            *_ways_on(situation, f"Take back what was done to {repeated.name}"),
            harm=True,
        )
    if now.shape.origin == "file" and any(Change.RESHAPED in it.change for it in situation.inputs):
        # Files say so only when they hold every row of the table, so nothing is lost.
        return Decision("rebuild", "its files, as they now are, give other columns", restates=True)
    replays = now.shape.origin == "file" and now.shape.strategy == "scd2"
    if replays and any(Change.REPLACED in it.change for it in situation.inputs):  # likewise
        return Decision("rebuild", "a file is late or corrected, so all are loaded again in order")
    has_expired = any(Change.EXPIRED in it.change for it in situation.inputs if it.is_read_in_part)
    why = why_stale(situation) or _first_change(_awaited(situation))
    if why or situation.is_accepted or not _waits_for_changes(now):
        rereads = now.shape.load != "all" and bool(repeated or has_expired or undone)
        return Decision("increment", why or "each of its runs is recorded", rereads=rereads)
    return Decision("skip", "there is nothing new")


def _goes_on_from(then: Contract, now: Contract) -> bool:
    """Whether a history can build on the position of a derived table, or of one with no rows."""
    if now.shape.strategy == "scd2" and then.shape != now.shape:
        return False
    if then.history:  # a source's rows may have expired, and must not come back
        return then.shape == now.shape or now.shape.origin is not None
    if now.shape.is_incremental_model:  # dbt adds to whichever table it finds
        return then.shape.strategy == "overwrite"
    # A complete set says nothing of the files before it.
    return then.logic == now.logic and then.shape.delete_missing <= now.shape.delete_missing


def _waits_for_changes(contract: Contract) -> bool:
    """Whether a history has work only when what it reads in part has changed."""
    return contract.shape.origin is not None or contract.shape.load in ("new", "changed")


def _awaited(situation: Situation) -> list[InputChange]:
    return [it for it in situation.inputs if it.change and situation.heeds(it.name)]


def _repeated_input(situation: Situation) -> InputChange | None:
    """One in which a history cannot tell the rows that it has had from the others."""
    shape, doubtful = situation.now.shape, Change.REPLACED | Change.UNREAD
    if shape.load == "changed":
        doubtful |= Change.UNRECORDED
    elif not (shape.load == "new" and shape.appends):
        return None  # to take a row again does no harm
    # After an expiry it leaves out the rows that it has, which works if they come out the same.
    now, then = situation.now, situation.then or situation.now
    varies = now.is_volatile or then.is_volatile or situation.is_edited or now.params != then.params

    def is_doubtful(change: Change) -> bool:
        return (varies and shape.appends) if Change.EXPIRED in change else bool(change & doubtful)

    in_part = (it for it in situation.inputs if it.is_read_in_part and not it.is_overwritten)
    return next((it for it in in_part if is_doubtful(it.change)), None)


def _why_not_followed(inputs: Sequence[InputChange]) -> str | None:
    wordings = {
        Change.REPLACED: "rows of {} were written anew",
        Change.RESHAPED: "the columns of {} have changed",
        Change.UNRECORDED: "the changes to {} are not on record row by row",
        Change.UPDATED | Change.DELETED: "rows of {} were updated or deleted",
    }
    is_plain = any(it.change & (Change.TAKEN_BACK | Change.UNREAD) for it in inputs)
    in_part = [it for it in inputs if it.is_read_in_part and not is_plain]
    return _worded(wordings, in_part) or _first_change(inputs)


def _first_change(inputs: Sequence[InputChange]) -> str | None:
    wordings = {
        Change.TAKEN_BACK: "{} was rolled back",
        Change.UNREAD: "it has not read {} from there before",
        ~Change.UNKNOWN: "{} has changed",
        Change.UNKNOWN: "{} is read anew for each run",
    }
    return _worded(wordings, inputs)


def _worded(wordings: dict[Change, str], inputs: Sequence[InputChange]) -> str | None:
    found = (
        wording.format(it.name)
        for change, wording in wordings.items()
        for it in inputs
        if it.change & change
    )
    return next(found, None)


def _ways_on(situation: Situation, first: str) -> list[str]:
    ways = [f"{first}, or go ahead with `rerail apply --accept {situation.name}`."]
    if situation.now.history:
        ways.append(
            f"After that it goes on from its rows; {situation.command('rebuild')} starts afresh."
        )
    elif situation.now.shape.keeps_rows:
        ways.append("To keep the rows, also give the table `history: true`.")
    return ways


def _refusal(*sentences: str, harm: bool = False) -> Decision:
    return Decision("refuse", " ".join(sentences), harm=harm)
