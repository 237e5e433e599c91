"""How to play, in our own words."""

from attrs import frozen

from mesos.presentation.message import Message, msg
from mesos.rules.cards import PRESTIGE_PER_ARTIST_PAIR, ROUNDS


@frozen
class Topic:
    id: str
    """The same in every language."""
    title: Message
    paragraphs: tuple[Message, ...]


GUIDE = (
    Topic(
        "goal",
        msg("Goal"),
        (
            msg(
                "Grow a tribe over {rounds} rounds by taking cards from two rows. The most "
                "prestige wins, and a tie goes to the most food.",
                rounds=ROUNDS,
            ),
            msg(
                "Characters are free, but they must be fed. Buildings cost food. Events cannot be "
                "taken: they strike everyone, and you see them coming a round ahead."
            ),
        ),
    ),
    Topic(
        "round",
        msg("A round"),
        (
            msg(
                "First, in turn order, each player puts their totem on a free offer tile. A tile "
                "shows how many cards it lets you take from the upper row and from the lower row."
            ),
            msg(
                "Then players act in tile order, from left to right. Later tiles give more, but "
                "those before you choose first. You must use a pick while its row has a character; "
                "you never have to buy a building."
            ),
            msg(
                "After picking, your totem returns to the first free slot of the next turn order. "
                "The first slots give food. The last costs 1 food, or 2 prestige if you have none."
            ),
            msg(
                "At the end, the events in the lower row strike. That row is discarded, the upper "
                "row moves down, and a new one is drawn. Buildings stay where they are."
            ),
        ),
    ),
    Topic(
        "characters",
        msg("Characters"),
        (
            msg(
                "Hunters bring food and prestige in each Hunt. One with the food icon also brings "
                "1 food per hunter at once. Each gatherer feeds 3 characters at every Sustenance."
            ),
            msg(
                "Builders make buildings cheaper and score their printed prestige. Shamans bring "
                "stars for the Ritual."
            ),
            msg(
                "Artists count in Cave Paintings and score {points} a pair. Inventors score their "
                "number times their different inventions.",
                points=PRESTIGE_PER_ARTIST_PAIR,
            ),
        ),
    ),
    Topic(
        "events",
        msg("Events"),
        (
            msg(
                "An event appears in the upper row, moves down, and strikes at the end of that "
                "next round. Each era has one of each, and they grow stronger. In the last round "
                "both rows strike, and the last Ritual and Sustenance always come then. A forecast "
                "counts the events before it, so a Hunt's food helps with the next Sustenance."
            ),
            msg(
                "Hunt: food and prestige for each hunter. Cave Paintings: prestige for each artist "
                "if you have enough of them, and a loss if not. Ritual: the most stars gain "
                "prestige and the fewest lose some. If all are level, all gain and lose."
            ),
            msg(
                "Sustenance always strikes last: pay 1 food for each character that your gatherers "
                "and buildings do not feed. Each one that you cannot pay for goes hungry, and "
                "costs you 1, 2 or 3 prestige, by era."
            ),
        ),
    ),
    Topic(
        "buildings",
        msg("Buildings"),
        (
            msg(
                "A building takes one pick and its price in food, less your builders' discounts. "
                "It works from then on, needs no feeding, and scores its printed prestige at the "
                "end."
            ),
            msg(
                "New buildings come with each era, in rounds 1, 4 and 7. Those in the upper row "
                "then move down, and those in the lower row are discarded."
            ),
        ),
    ),
    Topic(
        "scoring",
        msg("Scoring"),
        (
            msg(
                "To the prestige won and lost during play, add your builders' prestige, inventors "
                "times different inventions, {points} for each pair of artists, and your "
                "buildings' prestige and bonuses.",
                points=PRESTIGE_PER_ARTIST_PAIR,
            ),
            msg(
                'The score "if it ended now" adds up the same things at any moment. It leaves out '
                "the events that are still to strike."
            ),
        ),
    ),
    # The figures are those of "Strategy" in docs/rules.md.
    Topic(
        "strategy",
        msg("Strategy"),
        (
            msg(
                "This is how the hard bot plays at a table of four, where it scores about 100 and "
                "the easy bot about 70."
            ),
            msg(
                "Start with food. In era I it takes more hunters and gatherers than the easy bot, "
                "and fewer builders and shamans. An early hunter earns in all three Hunts."
            ),
            msg(
                "Buy late. It hardly ever builds in era I. Two thirds of its buildings come in era "
                "III, when it knows which of them its tribe will score with."
            ),
            msg(
                "Go deep in one type. Its most common character makes up about 7 of its 16. "
                "Inventors bring a third of its points, since each new one raises all the others. "
                "With two players it hardly collects them."
            ),
            msg(
                "Watch each Sustenance, but do not fear it. It lets about 3 mouths go hungry in a "
                "game, and the easy bot 8. A good card can be worth the loss."
            ),
            msg(
                "Leave shamans for later. It takes most of them in era III, when it can see how "
                "many stars will win the last and richest Ritual. With two players it takes them "
                "from the start, since whoever does not win a Ritual loses it."
            ),
            msg(
                "More picks are not always better. When it places first, it takes the tile with "
                "the most picks under one time in ten: choosing before a rival counts too."
            ),
        ),
    ),
)

LEGEND: tuple[tuple[str, Message], ...] = (
    ("food", msg("Food. It feeds your tribe and buys buildings.")),
    ("prestige", msg("Prestige. The most wins.")),
    ("upper", msg("A pick from the upper row.")),
    ("lower", msg("A pick from the lower row.")),
    ("hunter", msg("Hunter: earns food and prestige in each Hunt.")),
    ("builder", msg("Builder: makes buildings cheaper.")),
    ("gatherer", msg("Gatherer: feeds 3 characters at each Sustenance.")),
    ("artist", msg("Artist: counts in Cave Paintings, and scores in pairs.")),
    ("inventor", msg("Inventor: scores for each different invention that you have.")),
    ("shaman", msg("Shaman: brings stars.")),
    ("character", msg("A character of any type.")),
    ("set", msg("A set: one character of each of the six types.")),
    ("star", msg("A star. Stars decide each Ritual.")),
    ("discount", msg("A discount: food that you do not have to pay.")),
    ("building", msg("A building.")),
    ("hunt", msg("The Hunt, which rewards hunters.")),
    ("paintings", msg("Cave Paintings, which reward artists.")),
    ("ritual", msg("The Ritual, which the most stars win.")),
    ("sustenance", msg("Sustenance, when the tribe must eat.")),
    ("shield", msg("You are safe from a loss.")),
    ("slot", msg("A slot of the turn order.")),
    ("end", msg("Counts at the end of the game.")),
)
"""Each icon of the game by its name in `assets/art`, with what it means."""
