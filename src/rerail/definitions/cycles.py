"""Cycles in a graph of any depth."""

from collections.abc import Iterable, Iterator, Mapping


def find_cycles(inputs: Mapping[str, Iterable[str]]) -> Iterator[list[str]]:
    """Cycles that have no node in common, and at least one if any exists.

    In each, a node reads the next, and the last reads the first.
    """
    done: set[str] = set()
    for start in inputs:
        path = {} if start in done else {start: iter(inputs[start])}  # ordered, and quick to search
        while path:
            node = next(reversed(path))
            read = next(path[node], None)
            if read is None:
                done.add(path.popitem()[0])
            elif read in path:
                cycle = []
                while read in path:
                    cycle.append(path.popitem()[0])
                done.update(cycle)
                yield cycle[::-1]
            elif read in inputs and read not in done:
                path[read] = iter(inputs[read])
