"""One project is run, failed, held, resumed, published and discarded at random.

pipeline   the definitions, and each stage as a Python function
model      what is published and what is held, worked out without the engine
world      the files, the faults, and the comparison of the engine with the model
moves      what a user does
"""

import pytest

pytest.register_assert_rewrite(*(f"{__name__}.{it}" for it in ("model", "moves", "world")))
