"""Headless Chromium as a phone, and a real server for it to visit."""

import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from itertools import count
from random import Random

import pytest

from tests.support.server_process import MESOS

PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1440, "height": 900}
SIZES = [PHONE, {"width": 740, "height": 360}, {"width": 820, "height": 1180}, LAPTOP]
OPEN_MOVE = "[data-move]:enabled"
_PATIENCE = 60
_NUMBERS = count(1)
_LISTENING = re.compile(r"Listening for (JSON lines|Perspective Broker|browsers) on (\S+):(\d+)")
_LAYOUT_FAULTS = """() => {
    const faults = [];
    const check = (fault, parts, isFaulty) => {
        for (const part of document.querySelectorAll(parts)) {
            const box = part.getBoundingClientRect();
            if (isFaulty(box, part)) faults.push(`${fault}: ${part.outerHTML.slice(0, 120)}`);
        }
    };
    check("too small", "a, button, input",
        ({ width, height }) => width && Math.min(width, height) < 43.9);
    check("too wide", "html, .button, .prompt, .panel, .sheet-body, .info-body, .table",
        (box, part) => box.width > 1 && part.scrollWidth > part.clientWidth + 2);
    check("too tall", ".button, .prompt", (box, part) => part.scrollHeight > part.clientHeight + 4);
    check("out of sight", ".row .card, .tile, .prompt, .round .purse, .player, .dock .button",
        ({ width, left, right, bottom }) =>
            !width || left < 0 || right > innerWidth + 1 || bottom > innerHeight + 1);
    return faults;
}"""


def layout_faults(page):
    """Targets under 44 pixels, text that overflows, and parts of the board that are not in view."""
    return page.evaluate(_LAYOUT_FAULTS)


@contextmanager
def chromium():
    playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    program = shutil.which("chromium") or pytest.skip("chromium is not installed")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program)
        yield browser
        browser.close()


class Host:
    """`mesos serve`, which keeps its web port when it is started again."""

    def __init__(self, folder):
        self._folder = folder
        self._log = folder / "server.log"
        self._processes = []
        self.ports = {"browsers": 0}
        self.start()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.ports['browsers']}"

    def start(self):
        options = ["--tcp=0", "--pb=0", f"--web={self.ports['browsers']}"]
        with self._log.open("w") as log:
            self._server = self._run(log, "serve", f"--database={self._folder / 'm.db'}", *options)
        deadline = time.monotonic() + _PATIENCE
        while len(found := _LISTENING.findall(self._log.read_text())) < 3:
            assert self._server.poll() is None and time.monotonic() < deadline
            time.sleep(0.05)
        self.ports = {name: port for name, _, port in found}

    def seat_program(self, code, transport):
        port = self.ports["Perspective Broker" if transport == "pb" else "JSON lines"]
        options = [f"--transport={transport}", f"--nickname={transport}", f"--lobby={code}"]
        return self._run(subprocess.DEVNULL, "bot", f"127.0.0.1:{port}", "--level=random", *options)

    def crash(self):
        self._server.kill()
        self._server.wait()

    def close(self):
        for process in self._processes:
            process.kill()
            process.wait()
        assert "Traceback" not in self._log.read_text()

    def _run(self, log, *arguments):
        streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
        home = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(self._folder))
        self._processes.append(
            subprocess.Popen([*MESOS, *arguments], env=os.environ | home, **streams)
        )
        return self._processes[-1]


class Phone:
    """`faults` are its script's errors, and its breaches of the content policy."""

    def __init__(self, browser, **options):
        self.context = browser.new_context(
            viewport=PHONE, is_mobile=True, has_touch=True, **options
        )
        self.context.set_default_timeout(1000 * _PATIENCE)
        self.nickname = f"Player {next(_NUMBERS)}"
        self.faults = []
        self.page = self.new_tab()
        self._random = Random(0)

    def new_tab(self):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda line: "Policy" in line.text and self.faults.append(line.text))
        return page

    def enter(self, url):
        self.page.goto(url)
        self.page.fill("input[name=nickname]", self.nickname)
        self.page.keyboard.press("Enter")
        self.page.wait_for_selector("#act", state="attached")
        return self

    def do(self, action, **choices):
        """With `choices`, or for an action that asks first, its form is filled in and sent."""
        control = self.page.locator(f"[data-action={action}]").last
        asks = control.get_attribute("href")
        control.tap()
        if asks:
            for name, value in choices.items():
                self.page.check(f"[name=value-{name}][value='{value}']")
            self.page.tap(f"#ask-{action} [type=submit]")
            self.page.wait_for_selector(f"#ask-{action}", state="detached")

    def state(self, name):
        return self.page.get_attribute("#page", f"data-{name}")

    def select(self, preferred=()):
        """Wait for the turn, and tap some move. Returns it, or None once the match is over."""
        self.page.wait_for_selector(f"{OPEN_MOVE}, #result")
        moves = self.page.eval_on_selector_all(OPEN_MOVE, "all => all.map(b => b.dataset.move)")
        if not moves:
            return None
        move = next((each for each in preferred if each in moves), self._random.choice(moves))
        self.page.tap(f"[data-move='{move}']")
        self.page.wait_for_selector(f"#page[data-staged='{move}']")
        return move

    def confirm(self):
        version = self.state("version")
        self.page.tap("button[data-action=confirm]")
        self.page.wait_for_selector(f"#page:not([data-version='{version}'])")

    def play_to_the_end(self):
        while self.select():
            self.confirm()
