"""Make the bots' weights by self-play. Needs numpy.

    python scripts/train_bots.py FOLDER

Each generation plays games with the weights so far, then fits the network to what each position
led to (TD(lambda)), over the most recent games. It starts from nothing, and meets no other player.
The games are kept in FOLDER, and a run that finds them there does not play them again.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # The cores are better spent on playing.

import pickle
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random

import click
import numpy as np
import orjson

from mesos.bots.engine.evaluation import Evaluator, Memory
from mesos.bots.engine.features import Calendar, Profile, buildings_for_sale, market_features
from mesos.bots.engine.network import SCALE, WEIGHTS, Network
from mesos.bots.engine.search import RoundSearch
from mesos.rules import apply_move, legal_moves, refill, set_up, shuffle
from mesos.rules.cards import ROUNDS

UNITS = 96
LADDER = (0, 1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 25, 32, 40)
GAMES_IN_A_BATCH = {2: 110, 3: 22, 4: 32, 5: 12}
EXPLORING = 0.12
"""The share of rounds with random moves in them. No target reaches across such a round."""
SEARCH_WIDTH = 2
LAMBDA = 0.2
STATES_IN_A_STEP = 256
RATES = (0.01, 0.01, 0.01, 0.006, 0.003, 0.001)
"""One pass over the games for each."""
DECAY = 0.03


def play_game(players, random, network):
    """The position at the end of each round, and whether that round had random moves."""
    deal = shuffle(players, random)
    position, _ = set_up("ABCDE"[:players], deal)
    rounds = []
    while True:
        exploring = network is None or random.random() < (0.7 if not rounds else EXPLORING)
        evaluator = network and Evaluator(position, Memory(network))
        if players == 2 and not exploring:
            position = RoundSearch(evaluator, position.turn, SEARCH_WIDTH).best_line(position).end
        while position.turn is not None:
            if exploring and (network is None or random.random() < 0.4):
                move = random.choice(legal_moves(position))
            else:
                values = evaluator.move_values(position)
                move = max(values, key=values.get)
            position, _ = apply_move(position, move)
        rounds.append((position, exploring))
        if position.phase == "over":
            return rounds
        position, _ = refill(position, deal)


def describe(position):
    """For each seat: its features, and the points that the network need not learn."""
    calendar, for_sale = Calendar(position), buildings_for_sale(position)
    shared = {**calendar.features, **market_features(for_sale, position.upper)}
    for seat, tribe in enumerate(position.tribes):
        profile = Profile.of(tribe)
        rival_stars = [position.tribes[other].stars for other in position.seats if other != seat]
        own = calendar.seat_features(
            tribe, profile, position.food[seat], position.order.index(seat), rival_stars, for_sale
        )
        points = position.prestige[seat] + calendar.plain_points(profile)
        yield {**shared, **profile.features, **own}, points


class Layout:
    """The network's inputs: for each feature, a ramp from 0 to 1 between each two of its knots."""

    def __init__(self):
        random, values = Random(0), defaultdict(lambda: {0})
        for game in range(1200):
            for position, _ in play_game(2 + game % 4, random, None)[:-1]:
                for features, _ in describe(position):
                    for name, value in features.items():
                        values[name].add(value)
        ladder = sorted({*LADDER, *(-step for step in LADDER)})
        self.knots = {
            name: [knot for knot in ladder if min(seen) <= knot <= max(*seen, 1)]
            for name, seen in sorted(values.items())
        }
        self.index = {name: index for index, name in enumerate(self.knots)}
        ramps = [
            (self.index[name], *sorted(ends, key=abs))
            for name, knots in self.knots.items()
            for ends in pairwise(knots)
        ]
        self.source, start, end = np.array(ramps).T
        self.start, self.slope = start.astype("f4"), (1 / (end - start)).astype("f4")

    def vector(self, features):
        vector = [0] * len(self.index)
        for name, value in features.items():
            vector[self.index[name]] = value
        return vector

    def inputs(self, vectors):
        ramps = vectors.take(self.source, axis=-1).astype("f4")
        ramps -= self.start
        ramps *= self.slope
        return ramps.clip(0, 1, out=ramps)

    def export(self, matrix, bias):
        curves = {}
        for name, knots in self.knots.items():
            vectors = np.array([self.vector({name: knot}) for knot in knots])
            rows = np.rint(self.inputs(vectors) @ matrix * SCALE).astype(int)
            curves[name] = {"knots": knots, "rows": rows.tolist()}
        return {"bias": np.rint(bias * SCALE).astype(int).tolist(), "curves": curves}


def tabulate(layout, games):
    """Games of one size as arrays by game, round and seat: features, points and exploration."""
    described = [[list(describe(position)) for position, _ in game[:-1]] for game in games]
    vectors = [[[layout.vector(f) for f, _ in seats] for seats in game] for game in described]
    points = [
        [[points for _, points in seats] for seats in rounds] + [game[-1][0].prestige]
        for rounds, game in zip(described, games, strict=True)
    ]
    explored = [[exploring for _, exploring in game] for game in games]
    return np.array(vectors).clip(-99, 99).astype("i1"), np.array(points, "f4"), np.array(explored)


def batch(layout, weights, folder, number):
    """Play a batch of games, unless an earlier run has left it in the folder."""
    path = folder / f"{number}.pickle"
    if path.exists():
        games = pickle.loads(path.read_bytes())
    else:
        random, network = Random(number), Network(weights)
        games = {
            players: [play_game(players, random, network) for _ in range(count)]
            for players, count in GAMES_IN_A_BATCH.items()
        }
        path.with_suffix(".part").write_bytes(pickle.dumps(games))
        path.with_suffix(".part").replace(path)
    return {players: tabulate(layout, played) for players, played in games.items()}


def merged(batches):
    return {
        players: [
            np.concatenate(parts) for parts in zip(*(b[players] for b in batches), strict=True)
        ]
        for players in GAMES_IN_A_BATCH
    }


class Learner:
    """The network in floating point, fitted by Adam. Only differences between seats count."""

    def __init__(self, layout):
        self.layout, self.random = layout, np.random.default_rng(0)
        self.signs = np.repeat(np.array([1, -1], "f4"), UNITS // 2)
        # The last row is the bias.
        self.weights = self.random.normal(0, 0.03, (len(layout.source) + 1, UNITS)).astype("f4")
        self.mean, self.square = np.zeros_like(self.weights), np.zeros_like(self.weights)
        self.steps = 0

    def export(self):
        return self.layout.export(self.weights[:-1], self.weights[-1])

    def forward(self, vectors):
        inputs = self.layout.inputs(vectors.reshape(-1, vectors.shape[-1]))
        active = np.maximum(inputs @ self.weights[:-1] + self.weights[-1], 0)
        return inputs, active, (active @ self.signs).reshape(vectors.shape[:-1])

    def examples(self, vectors, points, explored):
        """The positions whose next round was played in earnest, and what each should give."""
        worths = points.copy()
        for start in range(0, len(vectors), 32):
            worths[start : start + 32, :-1] += self.forward(vectors[start : start + 32])[2]
        targets, ahead = np.zeros_like(points[:, :-1]), worths[:, -1]
        for index in reversed(range(ROUNDS - 1)):
            targets[:, index] = ahead
            trust = LAMBDA * ~explored[:, index + 1, None]
            ahead = trust * ahead + (1 - trust) * worths[:, index]
        earnest = ~explored[:, 1:]
        return vectors[earnest], (targets - points[:, :-1])[earnest]

    def epoch(self, tables, rate):
        """One pass over the games, at a falling rate. Returns the error at each size of table."""
        examples = {players: self.examples(*table) for players, table in tables.items()}
        steps = []
        for players, (_, targets) in examples.items():
            order = self.random.permutation(len(targets))
            count = max(1, len(order) * players // (2 * STATES_IN_A_STEP))
            steps += [(players, chosen) for chosen in np.array_split(order, count)]
        errors = defaultdict(list)
        for done, index in enumerate(self.random.permutation(len(steps))):
            players, chosen = steps[index]
            vectors, targets = examples[players]
            falling = rate * (1 - 0.95 * done / len(steps))
            errors[players].append(self.step(vectors[chosen], targets[chosen], falling))
        return {players: round(float(np.mean(errors[players])) ** 0.5, 3) for players in tables}

    def step(self, vectors, targets, rate):
        inputs, active, outputs = self.forward(vectors)
        error = outputs - targets
        error -= error.mean(axis=1, keepdims=True)
        back = (active > 0) * self.signs * (error.reshape(-1, 1) / error.size)
        gradient = np.vstack([inputs.T @ back, back.sum(axis=0)])
        self.steps += 1
        self.mean += 0.1 * (gradient - self.mean)
        self.square += max(0.002, 1 / self.steps) * (gradient**2 - self.square)
        self.weights -= rate * (self.mean / (np.sqrt(self.square) + 1e-8) + DECAY * self.weights)
        return (error**2).mean()


@click.command(help=__doc__)
@click.option("--generations", default=16, show_default=True)
@click.option("--jobs", default=os.cpu_count(), help="Processes that play.")
@click.option("--out", type=Path, default=WEIGHTS, help="Rewritten after each generation.")
@click.argument("folder", type=Path)
def main(generations, jobs, out, folder):
    folder.mkdir(parents=True, exist_ok=True)
    layout = Layout()
    learner, batches = Learner(layout), []
    with ProcessPoolExecutor(jobs) as pool:
        for generation in range(1, generations + 1):
            numbers = range(len(batches), len(batches) + 2 * max(1, len(batches) // 5))
            batches += pool.map(partial(batch, layout, learner.export(), folder), numbers)
            tables = merged(batches[len(batches) // 8 :])
            for rate in RATES:
                errors = learner.epoch(tables, rate)
            out.write_bytes(orjson.dumps(learner.export(), option=orjson.OPT_APPEND_NEWLINE))
            games = len(batches) * sum(GAMES_IN_A_BATCH.values())
            click.echo(f"generation {generation}: {games} games, errors {errors}")


if __name__ == "__main__":
    main()
