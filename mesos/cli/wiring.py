"""Puts a client together."""

from collections.abc import Callable
from functools import partial
from typing import Any

from mesos.desktop.advisor import LocalAdvisor
from mesos.desktop.desktop import Desktop
from mesos.desktop.language import system_languages
from mesos.desktop.local_server import Hosting
from mesos.desktop.preferences import PreferenceFile
from mesos.desktop.tokens import Tokens
from mesos.transports.dialing.dialer import make_dialer


def make_desktop(
    reactor: Any,
    *,
    language: str | None = None,
    plaintext: bool = False,
    pictures: bool = True,
    make_web_server: Callable[..., Any] | None = None,
) -> Desktop:
    """With the user's own tokens and preferences. Await its `close` before the reactor stops."""
    preferences = PreferenceFile()
    if language:
        preferences.override(language=language)
    desktop = Desktop(
        reactor,
        make_dialer=partial(make_dialer, reactor, plaintext=plaintext),
        tokens=Tokens(),
        preferences=preferences,
        hosting=Hosting(reactor, make_web_server),
        advisor=LocalAdvisor(reactor),
        languages=system_languages(),
        pictures=pictures,
    )
    # A terminal would have to wait for the review, while a window draws it as it comes.
    desktop.presenter.reviews_unasked = pictures
    return desktop
