import secrets

import pytest

from tests.engine.conftest import idle_shop, shop

__all__ = ["idle_shop", "shop"]


@pytest.fixture
async def role(shop):
    name = f"reader_{secrets.token_hex(4)}"
    await shop.db.execute(f"create role {name}")
    return name
