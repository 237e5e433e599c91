"""Make weights for the bots by self-play. Needs the extra `training`.

    python scripts/train_bots.py FOLDER

It starts from nothing and meets no other player. Each generation plays a thousand games with the
weights so far, and fits the network to what the recent games' positions led to. The network for two
players comes first, and that for each larger table starts from the one before.

FOLDER/weights.json is rewritten as it goes, and can play in the arena at any time. A run that was
stopped goes on from what it left in FOLDER. The shipped weights change only with --out.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # The cores are better spent on playing.

import pickle
import shutil
from pathlib import Path

import click
import orjson
from training.layout import export
from training.learner import GAMES_IN_A_GENERATION, Learner

from mesos.bots.engine.network import FORMAT

GENERATIONS = {2: 1100, 3: 150, 4: 140, 5: 40}
"""By table size, for the shipped strength."""
SAVE_EVERY = 10


def replace(path, content):
    draft = path.with_suffix(".part")
    draft.write_bytes(content)
    draft.replace(path)


def load(folder, players):
    path = folder / f"{players}.pickle"
    return pickle.loads(path.read_bytes()) if path.exists() else None


def write_weights(folder):
    """A table size that has not been trained yet borrows the network of the nearest that has."""
    learners = {players: learner for players in GENERATIONS if (learner := load(folder, players))}
    networks = {
        str(players): export(learners[min(learners, key=lambda n: abs(n - players))].weights)
        for players in sorted(GENERATIONS)
    }
    stored = {"format": FORMAT, "networks": networks}
    replace(folder / "weights.json", orjson.dumps(stored, option=orjson.OPT_APPEND_NEWLINE))


def train(folder, players, effort, seed):
    learner = load(folder, players) or Learner(players, seed, start=load(folder, players - 1))
    wanted, errors = max(1, round(effort * GENERATIONS[players])), learner.learn()
    while learner.generations < wanted:
        error = next(errors)
        if learner.generations % SAVE_EVERY == 0 or learner.generations == wanted:
            replace(folder / f"{players}.pickle", pickle.dumps(learner))
            write_weights(folder)
            games, goal = (count * GAMES_IN_A_GENERATION for count in (learner.generations, wanted))
            click.echo(f"{players} players: {games:,} of {goal:,} games, error {error:.2f}")


@click.command(help=__doc__)
@click.option(
    "--effort",
    type=click.FloatRange(0, 1000, min_open=True),
    default=1.0,
    show_default=True,
    help="How many games to play, against those behind the shipped weights. "
    "It plays at least a thousand at each table size.",
)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Copy the weights there once they are finished, such as to assets/bots/weights.json.",
)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def main(effort, seed, out, folder):
    folder.mkdir(parents=True, exist_ok=True)
    click.echo("Compiling the game, which takes about half a minute.")
    for players in GENERATIONS:
        train(folder, players, effort, seed)
    if out:
        shutil.copyfile(folder / "weights.json", out)
    click.echo(f"The weights are in {out or folder / 'weights.json'}")


if __name__ == "__main__":
    main()
