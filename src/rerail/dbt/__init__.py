"""The only code that imports dbt. It runs in child processes, and never connects."""

from multiprocessing import get_context

from dbt import mp_context

# Locks of dbt's own kind need one more process, and are left behind when this one is killed.
mp_context._MP_CONTEXT = get_context("fork")
