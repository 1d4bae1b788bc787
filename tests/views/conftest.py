from tests.destinations.conftest import far, far_admin_url, home
from tests.engine.conftest import idle_shop, shop

__all__ = ["far", "far_admin_url", "home", "idle_shop", "shop"]
