"""Templates. Every value is escaped, and none is ever marked as safe."""

import json
from functools import partial

from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from rerail.web import access
from rerail.web.console import words
from rerail.words import count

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
