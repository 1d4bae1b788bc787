from tests.commits.conftest import far, far_admin_url, gates, home, idle_shop, shop
from tests.engine.test_alerts import pager

__all__ = ["far", "far_admin_url", "gates", "home", "idle_shop", "pager", "shop"]
