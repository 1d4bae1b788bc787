from tests.engine.conftest import shop

__all__ = ["shop"]
