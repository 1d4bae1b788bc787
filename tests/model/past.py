"""Keeps the states that readers have seen, and compares reads of the past with them."""

from collections import Counter, defaultdict
from datetime import datetime

import pytest

from rerail.schemas.errors import RefusedError, UsageError


class Past:
    def __init__(self, client, random, sample=3):
        self.client, self.random, self.sample = client, random, sample
        self.states = defaultdict(list)  # by a table's id: each time, with its columns and rows
        self.tally = Counter()

    async def note_and_check(self, names, views=()):
        """`names` has the present name of each table, by its id."""
        ((time,),) = (await self.client.sql("select clock_timestamp()")).rows
        for id_, name in self._some(names):
            self.states[id_].append((datetime.fromisoformat(time), await self.read(name)))
        for id_, name in self._some({id_: it for id_, it in names.items() if self.states[id_]}):
            time, seen = self.random.choice(self.states[id_])
            try:
                found = await self.read(name, as_of=time)
            except RefusedError as refusal:
                assert "no longer kept" in str(refusal)
                self.tally["expired"] += 1
                continue
            # A table that nobody has built is absent, or empty if something relies on it.
            assert found == seen or not (found or seen[1]), f"{name} as of {time}"
            self.tally["read"] += bool(found)
            if found and id_ not in views:
                await self._check_blame(name, time, *found)

    def erase(self, id_, value):
        """The rows that begin with it were never there."""
        for _, state in self.states[id_]:
            for row in [it for it in state[1] if it[0] == str(value)] if state else ():
                del state[1][row]

    def _some(self, names):
        return self.random.sample([*names.items()], min(len(names), self.sample))

    async def read(self, name, **when):
        try:
            result = await self.client.sql(f"table {name}", **when)
        except (RefusedError, UsageError) as error:
            if not any(it in str(error) for it in ("no table", "not exist", "not been published")):
                raise
            return None
        return result.columns, Counter(result.cells)

    async def _check_blame(self, name, time, columns, rows):
        blame = await self.client.blame(name, where="true")
        if blame.kept_from and time < blame.kept_from:  # upkeep has pruned it since the read
            with pytest.raises(RefusedError, match="no longer kept"):
                await self.read(name, as_of=time)
            return
        then = [it for it in blame.versions if it.at <= time and (it.removed_at or MAX) > time]
        shared = [n for n, name in enumerate(columns) if all(name in it.cells for it in then)]
        # A version that has outlived a type is given in the later one, which may be quoted.
        found = Counter(tuple(it.cells[columns[n]].strip('"') for n in shared) for it in then)
        expected = Counter(tuple(row[n].strip('"') for n in shared) for row in rows.elements())
        assert found == expected, f"blame of {name} at {time}"
        self.tally["blamed"] += 1


MAX = datetime.fromisoformat("9999-01-01T00:00Z")
