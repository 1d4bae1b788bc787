"""Every rerail.yaml in the manual loads, and fits the JSON Schema that editors are given."""

import json
import re

import pytest
import yaml
from jsonschema import Draft7Validator

from rerail.cli.scaffold import template, write_missing
from rerail.definitions.json_schema import SCHEMA_FILE, project_schema
from rerail.definitions.loader import load_catalog
from tests.manual.pages import ROOT, blocks

SCHEMA = json.loads(project_schema())
VALIDATOR = Draft7Validator(SCHEMA)
EXAMPLES = [block for block in blocks(language="yaml") if not block.saved_as]


@pytest.mark.parametrize("block", EXAMPLES, ids=str)
def test_an_example_loads(block, tmp_path):
    """One without a `project` is laid over the starter project, definition by definition."""
    files, example = template("starter"), yaml.safe_load(block.text)
    if "project" not in example:
        starter = yaml.safe_load(files["rerail.yaml"])
        example = starter | {key: starter.get(key, {}) | it for key, it in example.items()}
    if "project" in yaml.safe_load(block.text) or "revenue" in example.get("queries", ()):
        del files["queries/revenue.sql"]
    write_missing(tmp_path, files | {"rerail.yaml": yaml.safe_dump(example).encode()})
    assert load_catalog([tmp_path]).stages
    VALIDATOR.validate(example)


def test_the_published_schema_is_the_current_one():
    Draft7Validator.check_schema(SCHEMA)
    assert (ROOT / "docs" / SCHEMA_FILE).read_text() == project_schema()


def test_every_key_is_in_the_manual():
    manual = "".join(page.read_text() for page in ROOT.glob("docs/*.md"))
    models = (SCHEMA, *SCHEMA["definitions"].values())
    keys = {key for it in models for key in it.get("properties", ())}
    assert [key for key in keys if not re.search(rf"[`{{ ]{key}[`:]", manual)] == []


def test_the_schema_takes_the_projects_that_come_with_rerail():
    files = list((ROOT / "src/rerail/cli/projects").rglob("rerail.yaml"))
    assert len(files) == 3
    for file in files:
        VALIDATOR.validate(yaml.safe_load(file.read_text()))


@pytest.mark.parametrize(
    ("text", "fits"),
    [
        ("sources: {a: {file: a.csv, key: id, nulls: [-1], sheet: 2027, keep_size: 2GB}}", True),
        ("stores: {s: }\nqueries: {q: {sql: select 1, inputs: [s], timeout: 90}}", True),
        ("defaults: {exports: {keep_for: 7d}}\nsources:", True),
        ("sources: {a: {fiel: a.csv}}", False),
        ("defaults: {queries: {grant: bi}}", False),
        ("sources: {a: {file: a.csv, table_strategy: upsert}}", False),
        ("queries: {q: {sql: select 1, timeout: soon}}", False),
        ("tracks: {t: {exclude: [a]}}", False),
    ],
)
def test_the_schema_takes_short_forms_and_marks_slips(text, fits):
    assert VALIDATOR.is_valid(yaml.safe_load(f"project: shop\n{text}")) == fits
