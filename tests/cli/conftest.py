from tests.storage.conftest import clock, keeper, path  # noqa: F401
