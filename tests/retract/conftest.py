from tests.destinations.conftest import (
    far,
    far_admin_url,
    home,
    hosted,
    hosted_server,
    lost_by_the_ledger,
    running,
)
from tests.engine.conftest import shop

__all__ = [
    "far",
    "far_admin_url",
    "home",
    "hosted",
    "hosted_server",
    "lost_by_the_ledger",
    "running",
    "shop",
]
