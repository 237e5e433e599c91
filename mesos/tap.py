"""A whole server put together, for the `twistd mesos` plugin and for `mesos serve`."""

from typing import Any

from mesos.hosting.machine import dedicate_process
from mesos.hosting.options import Options
from mesos.hosting.service import MesosService
from mesos.hosting.settings import HostingError, HostSettings
from mesos.hosting.web_port import Pages
from mesos.server.rate_limits import AddressLimiter

__all__ = ["Options", "makeService", "make_server"]


def make_server(reactor: Any, settings: HostSettings, **web_options: Any) -> MesosService:
    """With the parts that speak to players, which hosting's own layer may not import."""

    def make_pages(reactor: Any, **parts: Any) -> Pages:
        from mesos.frontends.web.front import WebFront  # Slow to import, and not always wanted.

        addresses = AddressLimiter(reactor, settings.config.limits)
        return WebFront(reactor, addresses=addresses, **parts, **web_options)

    return MesosService(reactor, settings, make_pages=make_pages, word_notice=word_notice)


def makeService(options: Options) -> MesosService:
    from twisted.internet import reactor

    twistd: Any = options.parent or {}
    service = make_server(reactor, options.settings)
    dedicate_process(reactor, service.server)
    try:
        service.prepare(user_will_change=twistd.get("uid") is not None)
    except HostingError as error:
        raise SystemExit(f"Error: {error}") from None
    return service


def word_notice(language: str, player: str, table: str, others: tuple[str, ...]) -> str:
    from mesos.presentation.catalogues import ENGLISH, languages
    from mesos.presentation.message import Listed, msg
    from mesos.presentation.translator import Translator

    notice = msg(
        "{player}, it is your turn at table {table}, with {others}.",
        player=player,
        table=table,
        others=Listed(others),
    )
    return Translator(language if language in languages() else ENGLISH).text(notice)
