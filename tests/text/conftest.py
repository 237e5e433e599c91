from tests.client.conftest import make_world, rig, world  # noqa: F401
