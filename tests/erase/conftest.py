from tests.destinations.conftest import (
    far,
    far_admin_url,
    home,
    hosted,
    hosted_server,
    lost_by_the_destination,
    lost_by_the_ledger,
    running,
)
from tests.engine.conftest import idle_shop, shop

__all__ = [
    "far",
    "far_admin_url",
    "home",
    "hosted",
    "hosted_server",
    "idle_shop",
    "lost_by_the_destination",
    "lost_by_the_ledger",
    "running",
    "shop",
]
