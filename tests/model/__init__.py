"""`test_walk` makes random moves on a generated project, and checks every table after each.

project, edits   the definitions, what the manual says of each table's kind, and random edits
world, places    the files; the project's own schema, a destination and a branch
memory, past     what is remembered of each stage's runs, and of what readers have seen
oracle           the rows that a run may leave in a table, worked out without the engine
steps            what must hold of each step
invariants       what must hold after each move
meetings         the moves that are made of others

Each other module has the moves of one feature, with their checks.

Smaller models make moves that it does not: `test_commits` overlaps and cancels executions,
`test_past` changes columns, and `test_retention` prunes the history.
"""

from pkgutil import iter_modules

import pytest

pytest.register_assert_rewrite(*(it.name for it in iter_modules(__path__, f"{__name__}.")))
