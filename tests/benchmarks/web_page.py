"""What a phone waits for and downloads, measured in Chromium.

python -m tests.benchmarks.web_page
"""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.frontends.web.chromium import OPEN_MOVE, Host, Phone, chromium
from tests.support.load_players import quantile

SLOW_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
RUNS = 3
TAPS = 100

# From the click until the frame that shows its answer has been laid out and painted.
TIME_A_TAP = """(index) => new Promise((resolve) => {
    const moves = document.querySelectorAll("[data-move]:enabled");
    const start = performance.now();
    new MutationObserver((changes, observer) => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    }).observe(document.getElementById("page"), { attributeFilter: ["data-staged"] });
    moves[index % moves.length].click();
})"""


def open_table(browser, host):
    phone = Phone(browser).enter(host.url)
    phone.do("create", players=5)
    for _ in range(3):
        phone.do("bot", level="easy")
    return phone


def seconds_to_a_usable_page(browser, link):
    """Until the script has run, and until the last picture is there too."""
    guest = Phone(browser)
    devtools = guest.context.new_cdp_session(guest.page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", SLOW_NETWORK)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    guest.page.goto(link, wait_until="networkidle")
    times = guest.page.evaluate("""() => [
        Math.max(
            performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd,
            performance.getEntriesByName("first-contentful-paint")[0].startTime,
        ),
        Math.max(...performance.getEntriesByType("resource").map((each) => each.responseEnd)),
    ]""")
    guest.context.close()
    return [time / 1000 for time in times]


def bytes_to_the_first_move(browser, host_phone, link):
    guest, sizes = Phone(browser), []
    devtools = guest.context.new_cdp_session(guest.page)
    devtools.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
    devtools.send("Network.enable")
    guest.enter(link)
    host_phone.do("start")
    while not guest.page.locator(OPEN_MOVE).count():
        if host_phone.page.locator(OPEN_MOVE).count():
            host_phone.select()
            host_phone.confirm()
    guest.select()
    guest.confirm()
    guest.context.close()
    return sum(sizes)


def tap_times(browser, host):
    phone = Phone(browser).enter(host.url)
    phone.do("solo", players=5, level="easy")
    while (
        phone.page.locator(".pips .past").count() < 6
        or not phone.page.locator(".card.open").count()
    ):
        phone.select()
        phone.confirm()
        phone.page.wait_for_selector(OPEN_MOVE)
    phone.page.wait_for_timeout(3000)
    return [phone.page.evaluate(TIME_A_TAP, index) for index in range(TAPS)]


def main():
    with TemporaryDirectory() as folder, chromium() as browser:
        host = Host(Path(folder))
        try:
            host_phone = open_table(browser, host)
            link = host_phone.page.inner_text("#link")
            runs = [seconds_to_a_usable_page(browser, link) for _ in range(RUNS)]
            usable, whole = map(median, zip(*runs, strict=True))
            print(f"Link to a usable page, slowed: {usable:.2f} s, and {whole:.2f} s with its art")
            size = bytes_to_the_first_move(browser, host_phone, link)
            print(f"From the link to the first move: {size / 1000:.0f} kB")
            host_phone.context.close()
            taps = tap_times(browser, host)
            print(f"Tap to drawn answer: p50 {median(taps):.0f}, p95 {quantile(taps, 0.95):.0f} ms")
        finally:
            host.close()


if __name__ == "__main__":
    main()
