from tests.destinations.conftest import far, far_admin_url
from tests.engine.conftest import shop

__all__ = ["far", "far_admin_url", "shop"]
