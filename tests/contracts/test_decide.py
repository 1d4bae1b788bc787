"""`decide` on every combination of its inputs, held against the two rules."""

from collections import Counter
from dataclasses import replace
from itertools import product
from typing import get_args

import pytest

from rerail.schemas.contracts import Contract, Follows, Shape
from rerail.schemas.decisions import (
    Change,
    InputChange,
    Rebuilds,
    Situation,
    Undone,
    decide,
    why_stale,
)
from rerail.schemas.definitions import Input
from tests.slow import slow_but

NEW, CHANGED = {"in": Input(load="new")}, {"in": Input(load="changed", by="id")}
SHAPES = {
    "overwrite": Shape(),
    "append all": Shape(strategy="append"),
    "complete set": Shape(strategy="merge", key=["id"], delete_missing=True),
    "append new": Shape(strategy="append", inputs=NEW),
    "merge new": Shape(strategy="merge", key=["id"], inputs=NEW),
    "overwrite new": Shape(inputs=NEW),
    "changed": Shape(inputs=CHANGED),
    "window": Shape(inputs={"in": Input(load="window", column="day")}),
    "append files": Shape(strategy="append", origin="file"),
    "merge files": Shape(strategy="merge", key=["id"], origin="file"),
    "other key": Shape(strategy="merge", key=["n"], origin="file"),
    "flagged": Shape(strategy="merge", key=["id"], origin="file", deleted_when="gone"),
    "versions": Shape(strategy="scd2", key=["id"], origin="file"),
    "cursor": Shape(strategy="append", key=["id"], origin="postgres", cursor="at"),
}
EVERY_CHANGE = [Change(bits) for bits in range((~Change.NONE).value + 1)]
SINGLE_CHANGES = [Change.NONE, *Change]
ABSORBED = {  # by an increment that still gives the rows of a rebuild
    "nothing": set(),
    "inserts": {"INSERTED"},
    "updates": {"INSERTED", "UPDATED"},
    "rows": {"INSERTED", "UPDATED", "DELETED", "TAKEN_BACK"},
    "windows": {"INSERTED", "UPDATED", "DELETED", "UNRECORDED", "TAKEN_BACK"},
    "everything": {change.name for change in Change},
}
BOTH = (False, True)
THIS = ("1", "2")


def contract(shape, history, **more):
    window = THIS if shape.load == "window" else None
    return Contract(**{"history": history, "shape": shape, "logic": "a", "window": window} | more)


def check(situation):
    """Gives the action, having checked all that must hold of any decision."""
    decision, now, then = decide(situation), situation.now, situation.then
    action = decision.action
    assert decision.why
    at_stake = bool(then and then.history and situation.rows)
    is_asked = situation.rebuilds == "everything"
    goes_ahead = is_asked or situation.is_accepted

    if action == "refuse":
        assert any(fix in decision.why for fix in ("`rerail ", "Run that first", "--param"))
        has_cause = situation.unbuilt_input or (now.shape.load == "window" and not now.window)
        assert has_cause or (at_stake and not goes_ahead) or situation.input_with_undone_rows
        assert decision.harm <= (f"--accept {situation.name}" in decision.why)
        return action
    assert not situation.unbuilt_input
    assert action == "rebuild" or not (
        is_asked or (situation.rebuilds == "derived" and not now.history)
    )
    needs_window = action == "increment" or (action == "rebuild" and now.reads_its_window)
    assert now.window or not (needs_window and now.shape.load == "window")
    if then is None:
        assert action != "skip"
        return action
    if action == "skip":
        assert why_stale(situation) is None

    reloads = Change.RESHAPED | (Change.REPLACED if now.shape.strategy == "scd2" else Change.NONE)
    has_all_files = now.shape.origin == "file" and any(
        it.change & reloads for it in situation.inputs
    )
    if at_stake and not goes_ahead:  # a history loses no row, and takes none twice
        assert action != "rebuild" or has_all_files
        assert now.history
        assert now.shape.model_copy(update={"deleted_when": None}) == then.shape.model_copy(
            update={"deleted_when": None}
        )
        assert now.shape.deleted_when in (None, then.shape.deleted_when)
        assert not (situation.undone_rows and now.shape.keeps_rows)
    if now.history and action != "rebuild":
        assert not situation.input_with_undone_rows
        for it in situation.inputs:
            is_seen_again = it.change & (Change.REPLACED | Change.UNREAD | Change.EXPIRED)
            if it.is_read_in_part and now.shape.inputs and now.shape.appends and is_seen_again:
                assert it.is_overwritten or decision.rereads
                assert it.is_overwritten or goes_ahead or Change.EXPIRED in it.change
            assert action != "skip" or not (it.is_read_in_part and it.change)

    if not now.history and action != "rebuild":  # a derived table equals its rebuild
        assert (then.history, then.shape, then.logic) == (False, now.shape, now.logic)
        assert then.params == now.params
        absorbs_windows = now.follows == "windows" or any(it.change for it in situation.inputs)
        assert not (now.is_volatile or then.is_volatile or situation.leftovers)
        for it in situation.inputs:
            absorbed = ABSORBED[now.follows] if it.is_read_in_part and action != "skip" else set()
            assert {change.name for change in it.change} <= absorbed
        assert now.window in (None, then.window) or (action == "increment" and absorbs_windows)
    return action


@pytest.mark.parametrize("name", slow_but(["merge files", "append new"], SHAPES))
def test_every_edit_under_every_request(name):
    seen = Counter()
    for before, was_history, history, logic, accepted, rebuilds, rows, change, more in product(
        [None, *SHAPES.values()],
        BOTH,
        BOTH,
        "ab",
        (0, 1),
        get_args(Rebuilds),
        (0, 5),
        SINGLE_CHANGES,
        [{}, {"undone_rows": Undone("shop.in", 1)}],
    ):
        now = contract(SHAPES[name], history, logic=logic, accepted_in=accepted, follows="rows")
        then = before and contract(before, was_history)
        inputs = [InputChange("shop.in", change, is_read_in_part=True)]
        more = more if history else {}
        seen[check(Situation("shop.t", now, then, inputs, rebuilds, rows, **more))] += 1
    assert {*seen} == {"skip", "increment", "rebuild", "refuse"}


@pytest.mark.parametrize("name", slow_but(["changed"], SHAPES))
def test_every_change_of_its_inputs(name):
    seen, shape = Counter(), SHAPES[name]
    kinds = [contract(shape, False, follows=it) for it in get_args(Follows)]
    kinds += [contract(shape, True, accepted_in=it) for it in (0, 1)]
    for now, change, is_overwritten, whole in product(
        kinds, EVERY_CHANGE, BOTH, SINGLE_CHANGES[:2]
    ):
        inputs = [
            InputChange("shop.in", change, True, is_overwritten),
            InputChange("shop.b", whole),
        ]
        seen[check(Situation("shop.t", now, contract(shape, now.history), inputs, rows=5))] += 1
    assert {"skip", "increment", "rebuild"} <= {*seen}


@pytest.mark.parametrize("name", slow_but(["window"], SHAPES))
def test_every_other_circumstance(name):
    shape = SHAPES[name]
    contracts = {
        "params": ("", "p"),
        "window": (None, THIS, ("2", "3")),
        "is_volatile": BOTH,
        "reads_its_window": BOTH,
        "follows": ("rows", "windows"),
    }
    circumstances = {
        "unbuilt_input": (None, "shop.in"),
        "leftovers": (None, "shop.old"),
        "input_with_undone_rows": (None, "shop.in"),
        "rebuilds": get_args(Rebuilds),
    }
    for history, was_volatile, change, own, others in product(
        BOTH, BOTH, SINGLE_CHANGES, product(*contracts.values()), product(*circumstances.values())
    ):
        now = contract(shape, history, **dict(zip(contracts, own, strict=True)))
        then = contract(shape, history, is_volatile=was_volatile)
        situation = Situation("shop.t", now, then, [InputChange("shop.in", change, True)], rows=5)
        check(replace(situation, **dict(zip(circumstances, others, strict=True))))


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize("history", BOTH)
def test_no_more_is_done_than_the_rules_call_for(name, history):
    shape = SHAPES[name]
    same = contract(shape, history, follows="rows")

    def action(change, now=same):
        inputs = [InputChange("shop.in", change, is_read_in_part=True)]
        return decide(Situation("shop.t", now, same, inputs, rows=5)).action

    records_each_run = history and shape.load in ("all", "window") and not shape.origin
    assert action(Change.NONE) == ("increment" if records_each_run else "skip")
    assert action(Change.ROWS) == "increment"
    edited = same.model_copy(update={"logic": "b"})
    assert action(Change.NONE, edited) == ("increment" if history else "rebuild")
