"""Mesos as a PettingZoo environment, for training bots. Needs the extra `learning`."""

from itertools import accumulate
from random import Random
from typing import Any, ClassVar

try:
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError as error:
    error.add_note('In the folder of Mesos, run: pip install ".[learning]"')
    raise

from mesos.rules import (
    BUILDINGS,
    CARDS,
    CHARACTERS,
    PASS,
    TILES,
    Position,
    Record,
    legal_moves,
    play,
    score,
    set_up,
    shuffle,
    standings,
)
from mesos.rules.cards import CHARACTER_TYPES, MAX_PLAYERS, MIN_PLAYERS

MOVES = (*TILES, PASS, *CHARACTERS, *BUILDINGS)
"""The move that each action makes, at every size of table."""
ACTIONS = {move: action for action, move in enumerate(MOVES)}

GAME_FIELDS = ("players", "round", "era", "place", "pick", "extra", "upper_picks", "lower_picks")
SEAT_FIELDS = (
    *("present", "to_move", "food", "prestige", "score", "slot"),
    *TILES,
    *CHARACTER_TYPES,
    *("stars", "inventions", "building_discount", "sustenance_bill"),
)
_SIZES = {
    "game": len(GAME_FIELDS),
    "seats": MAX_PLAYERS * len(SEAT_FIELDS),
    "upper": len(CARDS),
    "lower": len(CARDS),
    "discarded": len(CARDS),
    "tribes": MAX_PLAYERS * len(CARDS),
}
PARTS = {
    name: slice(end - size, end)
    for (name, size), end in zip(_SIZES.items(), accumulate(_SIZES.values()), strict=True)
}
"""Where each part lies in an observation."""

_LENGTH = sum(_SIZES.values())
_BOUND = 1000
_CARD_PLACES = {card: place for place, card in enumerate(CARDS)}

Observation = dict[str, NDArray[Any]]


def observe(position: Position, seat: int) -> Observation:
    """What a seat sees. It comes first among the seats, and the others follow in seat order."""
    players, vector = len(position.seats), np.zeros(_LENGTH, np.float32)
    phases = [position.phase == phase for phase in ("place", "pick", "extra")]
    picks = position.upper_picks, position.lower_picks
    vector[PARTS["game"]] = [players, position.round, position.era, *phases, *picks]
    rows = {"upper": position.upper, "lower": position.lower, "discarded": position.discarded}
    for name, cards in rows.items():
        vector[PARTS[name]][[_CARD_PLACES[card] for card in cards]] = 1
    seats = vector[PARTS["seats"]].reshape(MAX_PLAYERS, -1)
    tribes = vector[PARTS["tribes"]].reshape(MAX_PLAYERS, -1)
    for offset in range(players):
        other = (seat + offset) % players
        seats[offset] = _seat_fields(position, other)
        tribes[offset][[_CARD_PLACES[card] for card in position.tribes[other].cards]] = 1
    mask = np.zeros(len(MOVES), np.int8)
    if position.turn == seat:
        mask[[ACTIONS[move] for move in legal_moves(position)]] = 1
    return {"observation": vector, "action_mask": mask}


def _seat_fields(position: Position, seat: int) -> list[int]:
    tribe = position.tribes[seat]
    return [
        1,
        position.turn == seat,
        position.food[seat],
        position.prestige[seat],
        score(position, seat),
        position.order.index(seat) + 1 if seat in position.order else 0,
        *[position.track.get(tile) == seat for tile in TILES],
        *[tribe.counts[kind] for kind in CHARACTER_TYPES],
        tribe.stars,
        len(tribe.inventions),
        tribe.building_discount,
        tribe.sustenance_bill(),
    ]


class MesosEnv(AECEnv[str, Observation, int | None]):  # type: ignore[misc]
    """One game at a time. The agent `player_N` has seat N, and may move several times running."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "mesos_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }
    position: Position

    def __init__(self, players: int = 2, render_mode: str | None = None) -> None:
        super().__init__()
        if players not in range(MIN_PLAYERS, MAX_PLAYERS + 1):
            raise ValueError(f"Mesos takes {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players!r}")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode is 'ansi', 'human' or None, not {render_mode!r}")
        self.render_mode, self._random = render_mode, Random()
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.action_spaces = {agent: spaces.Discrete(len(MOVES)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-_BOUND, _BOUND, (_LENGTH,), np.float32),
                action_mask=spaces.Box(0, 1, (len(MOVES),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed fixes this deal and those of the resets that follow."""
        if seed is not None:
            self._random = Random(int(seed))
        self.agents = self.possible_agents.copy()
        self._deal, self._moves = shuffle(len(self.agents), self._random), list[str]()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._enter(set_up(self.agents, self._deal)[0])

    def observe(self, agent: str) -> Observation:
        return observe(self.position, self.possible_agents.index(agent))

    def step(self, action: int | None) -> None:
        """Raises `IllegalMove`, and changes nothing, if the mask does not allow the action."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None or not self.action_space(self.agent_selection).contains(action):
            raise ValueError(f"An action is a whole number from 0 to {len(MOVES) - 1}: {action!r}")
        position, _ = play(self.position, self._deal, MOVES[action])
        self._moves.append(MOVES[action])
        self._enter(position)

    def _enter(self, position: Position) -> None:
        self.position = position
        self.infos = {agent: {"score": score(position, s)} for s, agent in enumerate(self.agents)}
        if position.turn is not None:
            self.agent_selection = self.agents[position.turn]
        else:
            winners = [place.nickname for place in standings(position) if place.place == 1]
            players = len(self.agents)
            for agent in self.agents:
                share = 1 / len(winners) if agent in winners else 0
                self.rewards[agent] = (share * players - 1) / (players - 1)
                self.terminations[agent] = True
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def record(self) -> Record:
        """The game so far, for `mesos replay` and `mesos review`. It shows the whole deck."""
        return Record.of(self.position.nicknames, self._deal, tuple(self._moves))

    def render(self) -> str | None:
        position = self.position
        lines = [
            f"Round {position.round}, {position.phase}",
            f"Upper: {' '.join(position.upper)}",
            f"Lower: {' '.join(position.lower)}",
        ]
        for seat, name in enumerate(position.nicknames):
            tile = "".join(f", tile {t}" for t, owner in position.track.items() if owner == seat)
            holds = f"{position.food[seat]} food, score {score(position, seat)}{tile}"
            lines.append(f"{name} ({holds}): {' '.join(position.tribes[seat].cards)}")
        if self.render_mode == "human":
            print(*lines, "", sep="\n")
            return None
        return "\n".join(lines)

    def close(self) -> None:
        """There is nothing to release."""


def env(players: int = 2, render_mode: str | None = None) -> AECEnv[str, Observation, int | None]:
    """A new environment, which refuses to be used before its first `reset`."""
    return OrderEnforcingWrapper(MesosEnv(players, render_mode))
