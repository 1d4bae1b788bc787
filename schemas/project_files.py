"""What it takes to notice that a project's files have changed."""

from rerail.schemas.base import Model


class ProjectFiles(Model):
    folder: str  # absolute, on the machine that applied it
    digest: str  # of its definition files
    sql_files: tuple[str, ...] = ()  # that its YAML names, relative to the folder
    imports: tuple[str, ...] = ()  # the modules that its hooks and its code name
    dbt_bundle: str | None = None  # the digest of its dbt project
