"""Templates. Every value is escaped, and none is ever marked as safe."""

import json
from functools import partial

from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from rerail.web import access
from rerail.web.console import words
from rerail.web.console.graph_data import graph_data, table_kind
from rerail.words import count, duration

_templates = Environment(
    loader=PackageLoader("rerail.web.console"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.globals.update(may=access.may, signed_in=access.caller.get)
_templates.filters.update(
    cell=words.cell,
    count=count,
    duration=duration,
    from_now=words.from_now,
    graph_data=graph_data,
    table_kind=table_kind,
    headline=words.headline,
    json=partial(json.dumps, ensure_ascii=False),
    tick=words.tick,
    took=words.took,
    when=words.when,
)


def page(template: str, /, *, status_code: int = 200, **values: object) -> HTMLResponse:
    return HTMLResponse(rendered(template, values), status_code)


def rendered(template: str, values: dict[str, object]) -> str:
    return _templates.get_template(f"{template}.html").render(values)
