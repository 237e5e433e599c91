"""What the parts of the board that are no cards or tiles mean, for whoever points at one."""

from mesos.presentation.message import Amount, Message, Ordinal, msg
from mesos.presentation.words.game.guide import LEGEND
from mesos.rules import Position, Tribe

MEANINGS = dict(LEGEND)
"""Of each icon, by its name."""
ORDER = msg(
    "Totems are placed in this order. After taking cards, each returns to the first free slot."
)
SCORE = msg("The score if the game ended now. It leaves out the events still to strike.")
CALENDAR = msg("The game lasts ten rounds. Each era brings new buildings and stronger events.")
SETS = msg("Only some buildings reward sets.")


def score_text(score: int, prestige: int) -> Message:
    return msg(
        "The score of {score} is {prestige} so far, plus {cards} that the tribe's cards add "
        "at the end.",
        score=score,
        prestige=Amount(prestige, "prestige"),
        cards=Amount(score - prestige, "prestige"),
    )


def bill_text(tribe: Tribe) -> Message:
    bill = Amount(tribe.sustenance_bill(), "food")
    return msg("At each Sustenance, this tribe must pay {food}.", food=bill)


def slot_text(position: Position, index: int) -> Message:
    """Of a slot of the turn order. `index` counts from 0."""
    setup, place = position.setup, Ordinal(index + 1)
    if index == len(position.seats) - 1:
        return msg(
            "Returning last costs {food}, or {prestige} if you have none.",
            food=Amount(setup.last_slot_food_cost, "food"),
            prestige=Amount(setup.last_slot_prestige_loss_if_unpaid, "prestige"),
        )
    if food := setup.slot_food[index]:
        return msg("Returning {place} gives {food}.", place=place, food=Amount(food, "food"))
    return msg("Returning {place} gives nothing.", place=place)
