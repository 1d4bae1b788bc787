"""Writes dbt projects."""

from textwrap import dedent

KEY = "dbt: {project: ../analytics}\n"  # for a rerail.yaml in a folder beside it
PROJECT = "name: analytics\nprofile: analytics\nmodels: {+materialized: table}\n"
PROFILES = """
analytics:
  target: dev
  outputs:
    dev: {type: postgres, host: /nowhere, port: 5432, user: nobody, password: "",
          dbname: warehouse, schema: marts, threads: 1}
"""


def write_dbt(root, files):
    """The project `root`/analytics, which builds tables in the schema marts. Gives its folder."""
    folder = root / "analytics"
    defaults = {"dbt_project.yml": PROJECT, "profiles.yml": PROFILES}
    missing = {name: text for name, text in defaults.items() if not (folder / name).exists()}
    for name, text in (missing | files).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(dedent(text))
    return folder
