"""The only code that imports dbt. It runs in child processes, and never connects."""
