"""Leaves most cases of a long test to `make slow-test`."""

import pytest


def slow_but(quick, cases):
    """For `parametrize`: all the cases, of which `make test` runs only those in `quick`."""
    return [it if it in quick else pytest.param(it, marks=pytest.mark.slow) for it in cases]
