"""What the `twistd mesos` plugin loads."""

from mesos.hosting.options import Options, makeService

__all__ = ["Options", "makeService"]
