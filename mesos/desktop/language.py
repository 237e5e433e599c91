"""The language of a command on the desktop: as given, as saved, or the system's."""

import locale
import os
import plistlib
import sys
from contextlib import suppress
from pathlib import Path

from mesos.desktop.preferences import PreferenceFile
from mesos.presentation.translator import Translator, translator_for


def system_languages() -> list[str]:
    """The user's languages, best first, as tags such as "it_IT.UTF-8"."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if tags := os.environ.get(name):
            return tags.split(":")
    if sys.platform == "win32":
        from ctypes import windll

        return [locale.windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        # A program that is started from the Finder has none of those variables.
        settings = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
        with suppress(OSError, ValueError):
            return list(plistlib.loads(settings.read_bytes()).get("AppleLanguages", []))
    return []


def user_translator(language: str | None = None) -> Translator:
    """For a command with no `Desktop`. `language` is its `--language`."""
    return translator_for(language or PreferenceFile().current.language, *system_languages())
