"""Write the fixture database of a new schema version: python -m tests.storage.make_fixture"""

from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import evolve
from twisted.internet.task import Clock

from mesos.storage.files import SCHEMA_VERSION
from tests.storage.tables import NEW_YEAR, Keeper, with_record


def fixture_path(version):
    return Path(__file__).parent / "fixtures" / f"schema-{version}.db"


def main():
    clock = Clock()
    clock.advance(NEW_YEAR)
    with TemporaryDirectory() as folder:
        keeper = Keeper(Path(folder, "server.db"), clock)
        keeper.play({"Ada": 120, "Bo": 95})
        keeper.play({"Ada": 80, "Elk (bot)": 90}, practice=True, private=True)
        keeper.confirm_result("ada")
        paused = keeper.advance(keeper.seat("Cy", "Di", "Ed"), 6)
        keeper.save_match(evolve(with_record(paused, resigned=(2,)), waiting=0))
        keeper.restart()
        keeper.advance(paused, 3)  # These stay in the journal.
        keeper.backup(fixture_path(SCHEMA_VERSION))
        keeper.close()


if __name__ == "__main__":
    main()
