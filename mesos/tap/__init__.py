"""Hosting: the `twistd mesos` plugin, and the same server for use inside another process."""

from mesos.tap.options import Options, makeService
from mesos.tap.service import MesosService
from mesos.tap.settings import HostingError, HostSettings

__all__ = ["HostSettings", "HostingError", "MesosService", "Options", "makeService"]
