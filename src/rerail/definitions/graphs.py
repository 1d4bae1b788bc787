"""Cycles and order, in a graph of any depth."""

import heapq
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


def cycle_path(cycle: list[str], first: str) -> str:
    start = cycle.index(first)
    return " -> ".join([*cycle[start:], *cycle[:start], first])


def in_order(inputs: Mapping[str, Iterable[str]]) -> Iterator[str]:
    """Each node after its inputs, and otherwise as given. Cycles and their readers are left out."""
    nodes = list(inputs)
    waiting = [{read for read in inputs[node] if read in inputs} for node in nodes]
    readers: dict[str, list[int]] = {node: [] for node in nodes}
    for position, reads in enumerate(waiting):
        for read in reads:
            readers[read].append(position)
    ready = [position for position, reads in enumerate(waiting) if not reads]
    while ready:
        node = nodes[heapq.heappop(ready)]
        yield node
        for position in readers[node]:
            waiting[position].remove(node)
            if not waiting[position]:
                heapq.heappush(ready, position)
