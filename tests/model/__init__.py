"""A generated project is edited, run and rolled back at random, and checked after every move.

project    the definitions, and what the manual says of each table's kind
edits      random projects, and random edits to them
oracle     the rows that a run may leave in a table, worked out without the engine
world      the files, the tables, and what the model remembers of each stage
applies    the moves that edit, with their checks; likewise `runs` and `rollbacks`
redos      the move that takes rollbacks back
past       every state that readers have seen, to compare reads of the past with

`test_branches` makes the same edits in a branch, with `branching`, `promotes` and `twins`.

Smaller models: `test_commits` of held and overlapping executions, `test_past` of changing columns,
and `test_retention` of undo data and history that expire.
"""

import pytest

_MOVES = ("applies", "branching", "past", "promotes", "redos", "rollbacks", "runs")

pytest.register_assert_rewrite(*(f"{__name__}.{it}" for it in _MOVES))
