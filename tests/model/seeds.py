"""The seeds to try: SEEDS of them, from FIRST_SEED."""

import os


def seeds(default):
    first = int(os.environ.get("FIRST_SEED", 0))
    return range(first, first + int(os.environ.get("SEEDS", default)))
