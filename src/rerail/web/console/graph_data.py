"""What static/graph.js is given of each stage. It is fetched often, so it is kept short."""

from collections.abc import Iterable

from rerail.schemas.overview import BareNode, Node
from rerail.web.console.words import headline

_LONGEST_ERROR = 500


def graph_data(nodes: Iterable[BareNode]) -> list[dict[str, object]]:
    return [{key: it for key, it in _facts(node).items() if it is not None} for node in nodes]


def _facts(node: BareNode) -> dict[str, object]:
    bare: dict[str, object] = {"name": node.name, "kind": node.kind, "inputs": node.inputs}
    if not isinstance(node, Node):
        return bare
    return bare | {
        "state": node.state,
        "description": node.description,
        "table": table_kind(node),
        "rows": node.rows,
        "stale": node.stale,
        "warnings": node.warnings or None,
        "error": node.failure and headline(node.failure.error)[:_LONGEST_ERROR],
        "execution": node.last_execution,
        "at": node.last_run_at and node.last_run_at.isoformat(timespec="seconds"),
        "writer": node.reserved_by,
        "holder": node.held_by,
    }


def table_kind(node: Node) -> str | None:
    if node.history is None:
        return None
    return "virtual" if node.is_virtual else "history" if node.history else "derived"
