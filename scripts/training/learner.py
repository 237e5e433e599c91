"""Fitting the network to the most recent games."""

from itertools import count

import numpy as np
from numba import njit

from mesos.rules.cards import ROUNDS
from training.games import play_games
from training.layout import MAX_ROWS, ROWS, UNITS, add_rows, compiled, output, steps

GAMES_IN_A_GENERATION = 1000
GENERATIONS_KEPT = 100
REUSE = 8
"""About how many times each position is learnt from."""
BATCH = 1000
FIRST_RATE = 0.003
FAST_GENERATIONS = 50
"""After these the rate falls, and the average that plays takes in more generations."""
DECAY = 0.03
COMMON_ERROR = 0.1
"""How much an error counts when all seats share it. The differences between them decide games."""

STEPS = steps()
BIAS = 0
"""The row of the input that is always on."""


class Learner:
    """One table size's network, fitted by Adam. Play uses a running average of the weights."""

    def __init__(self, players, seed, start=None):
        """`start` is the learner of another table size, whose weights this one begins with."""
        self.players, self.random = players, np.random.default_rng([seed, players])
        fresh = self.random.normal(0, 0.03, (ROWS, UNITS)).astype("f4")
        self.steps = start.steps.copy() if start else fresh
        self.mean, self.square = np.zeros_like(fresh), np.zeros_like(fresh)
        self.usual = start.usual.copy() if start else np.zeros(ROWS, "f4")
        self.latest = np.zeros_like(fresh)
        _add_up(self.steps, self.usual, self.latest)
        self.weights = self.latest.copy()
        self.head_start = 2 * FAST_GENERATIONS if start else 0
        self.generations = self.updates = 0

    def learn(self):
        """Play and learn without end. Yields each generation's root mean square error."""
        shape = (GENERATIONS_KEPT, GAMES_IN_A_GENERATION * (ROUNDS - 1), self.players)
        kept = np.zeros((*shape, MAX_ROWS), "i2"), np.zeros(shape, "i2"), np.zeros(shape, "f4")
        for newest in count():
            played = play_games(self.weights, self.players, GAMES_IN_A_GENERATION, self.random)
            for store, examples in zip(kept, played, strict=True):
                store[newest % GENERATIONS_KEPT] = examples.reshape(store.shape[1:])
            self.generations += 1
            self._centre(*played[:2])
            window = min(GENERATIONS_KEPT, newest + 1, 1 + self.generations // 4)
            yield self._fit(kept, np.arange(newest, newest - window, -1) % GENERATIONS_KEPT)

    def _centre(self, rows, counts):
        """Note how often each step is taken, and make up for the change in the units' biases.

        A step counts only for how far it departs from the usual. Otherwise the many steps that are
        nearly always taken drift together, and half of the units end up never active.
        """
        rows, counts = rows[:200], counts[:200]
        taken = np.bincount(rows[np.arange(MAX_ROWS) < counts[..., None]], minlength=ROWS)
        for row, before in STEPS[::-1].tolist():
            if before >= 0:
                taken[before] += taken[row]
        taken[BIAS] = 0
        change = ((taken / counts.size - self.usual) / min(self.generations, 20)).astype("f4")
        if self.updates or self.head_start:
            self.steps[BIAS] += change @ self.steps
        self.usual += change
        _add_up(self.steps, self.usual, self.latest)

    def _fit(self, kept, recent):
        rate = FIRST_RATE / max(1, (self.head_start + self.generations) / FAST_GENERATIONS) ** 0.6
        size, gradient, errors = kept[1].shape[1], np.zeros_like(self.steps), []
        for _ in range(REUSE * size // BATCH):
            chosen = self.random.choice(recent, BATCH), self.random.integers(size, size=BATCH)
            errors.append(_gradient(self.latest, *kept, *chosen, gradient))
            self.updates += 1
            _adam(self.steps, self.usual, self.mean, self.square, gradient, rate, self.updates)
            _add_up(self.steps, self.usual, self.latest)
        self.weights += (self.latest - self.weights) / (1 + self.generations / 15)
        return float(np.mean(errors)) ** 0.5


@njit(fastmath=True)
def _gradient(weights, rows, counts, targets, generations, positions, gradient):
    """Add a batch's gradient to `gradient`, and return its mean square error."""
    players, total = targets.shape[2], 0.0
    sums, errors = np.empty((players, UNITS), np.float32), np.empty(players, np.float32)
    for index in range(BATCH):
        generation, position = generations[index], positions[index]
        seats_rows, seats_counts = rows[generation, position], counts[generation, position]
        sums[:] = 0
        for seat in range(players):
            add_rows(weights, seats_rows[seat], seats_counts[seat], sums[seat])
            errors[seat] = output(sums[seat]) - targets[generation, position, seat]
        common = errors.mean()
        for seat in range(players):
            total += (errors[seat] - common) ** 2
            error = np.float32((errors[seat] - (1 - COMMON_ERROR) * common) / BATCH)
            _pass_back(error, sums[seat], seats_rows[seat], seats_counts[seat], gradient)
    return total / (BATCH * players)


@compiled
def _pass_back(error, sums, rows, selected, gradient):
    for unit in range(UNITS):
        signed = error if unit < UNITS // 2 else -error
        sums[unit] = signed if sums[unit] > 0 else np.float32(0)
    for index in range(selected):
        row = gradient[rows[index]]
        for unit in range(UNITS):
            row[unit] += sums[unit]


@compiled
def _adam(steps, usual, mean, square, gradient, rate, updates):
    """Update the steps by the gradient of the rows, and clear it."""
    rate, fresh = np.float32(rate), np.float32(max(0.002, 1 / updates))
    for index in range(len(STEPS) - 1, -1, -1):  # The bias comes last.
        row, before = STEPS[index, 0], STEPS[index, 1]
        slope, step, first, second = gradient[row], steps[row], mean[row], square[row]
        if before >= 0:
            for unit in range(UNITS):
                gradient[before, unit] += slope[unit]
        for unit in range(UNITS):
            # The tiny term keeps an unused row's moments clear of slow, denormal numbers.
            value = slope[unit] - usual[row] * gradient[BIAS, unit] + np.float32(1e-12)
            first[unit] += np.float32(0.1) * (value - first[unit])
            second[unit] += fresh * (value * value - second[unit])
            change = first[unit] / (np.sqrt(second[unit]) + np.float32(1e-4))
            step[unit] -= rate * (change + np.float32(DECAY) * step[unit])
            slope[unit] = 0


@compiled
def _add_up(steps, usual, weights):
    for index in range(len(STEPS)):
        row, before = STEPS[index, 0], STEPS[index, 1]
        for unit in range(UNITS):
            weights[row, unit] = steps[row, unit]
        bias, step, share = weights[BIAS], steps[row], usual[row]
        for unit in range(UNITS):
            bias[unit] -= share * step[unit]
        if before >= 0:
            for unit in range(UNITS):
                weights[row, unit] += weights[before, unit]
