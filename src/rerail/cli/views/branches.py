"""Branches, and what promoting one would do."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rerail.cli.text import Line, line, paragraph, sections, table
from rerail.cli.views.reports import changed_definitions
from rerail.cli.views.words import moment
from rerail.words import some

if TYPE_CHECKING:
    from rerail.schemas.branches import BranchInfo
    from rerail.schemas.reports import PromotionPreview


def branches(found: Sequence[BranchInfo]) -> list[Line]:
    if not found:
        return [line("There are no branches. To start one: rerail run --branch NAME")]
    rows = [
        (it.name, f"{len(it.tables):,}", moment(it.used_at), moment(it.expires_at)) for it in found
    ]
    return [*table(rows, header=("branch", "tables", "last used", "expires"), right={1})]


def promotion(preview: PromotionPreview) -> list[Line]:
    if preview.refusal:
        return []
    if not (preview.changes or preview.stages):
        return [line("The branch does not differ from production.")]
    tables = f"Taken over from the branch, or run: {some([*preview.stages], 50)}."
    return sections(
        [line("The promote would change:"), *changed_definitions(preview.changes)]
        if preview.changes
        else [],
        paragraph(tables) if preview.stages else [],
    )
