"""How to play, in our own words: a title and paragraphs for each topic."""

from mesos.rules.cards import PRESTIGE_PER_ARTIST_PAIR, ROUNDS

GUIDE: dict[str, tuple[str, ...]] = {
    "Goal": (
        f"Grow a tribe over {ROUNDS} rounds by taking cards from two rows. The most prestige wins, "
        "and a tie goes to the most food.",
        "Characters are free, but they must be fed. Buildings cost food. Events cannot be taken: "
        "they strike everyone, and you see them coming a round ahead.",
    ),
    "Round": (
        "First, in turn order, each player puts their totem on a free offer tile. A tile shows "
        "how many cards it lets you take from the upper row and from the lower row.",
        "Then players act in tile order, from A on. Later tiles give more, but those before you "
        "choose first. You must use a pick while its row has a character; you never have to buy "
        "a building.",
        "After picking, your totem returns to the first free slot of the next turn order. The "
        "first slots give food. The last costs 1 food, or 2 prestige if you have none.",
        "At the end, the events in the lower row strike. That row is discarded, the upper row "
        "moves down, and a new one is drawn. Buildings stay where they are.",
    ),
    "Characters": (
        "Hunters bring food and prestige in each Hunt. One with the food icon also brings 1 food "
        "per hunter at once. Gatherers each take 3 food off every Sustenance.",
        "Builders make buildings cheaper and score their printed prestige. Shamans bring stars "
        "for the Ritual.",
        f"Artists count in Cave Paintings and score {PRESTIGE_PER_ARTIST_PAIR} a pair. Inventors "
        "score their number times their different inventions.",
    ),
    "Events": (
        "An event appears in the upper row, moves down, and strikes at the end of that next round. "
        "In the last round both rows strike. Each era has one of each, and they grow stronger.",
        "Hunt: food and prestige for each hunter. Cave Paintings: prestige for each artist if you "
        "have enough of them, and a loss if not. Ritual: the most stars gain prestige and the "
        "fewest lose some.",
        "Sustenance always strikes last: pay 1 food for each character, less your discounts, and "
        "lose prestige for each food that you lack.",
    ),
    "Buildings": (
        "A building takes one pick and its price in food, less your builders' discounts. It works "
        "from then on, needs no feeding, and scores its printed prestige at the end.",
        "New buildings come with each era, in rounds 1, 4 and 7. The last era's then move to the "
        "lower row, and any older ones are discarded.",
    ),
    "Scoring": (
        "To the prestige won and lost during play, add your builders' prestige, inventors times "
        f"different inventions, {PRESTIGE_PER_ARTIST_PAIR} for each pair of artists, and your "
        "buildings' prestige and bonuses.",
        'The score "if it ended now" adds up the same things at any moment. It leaves out the '
        "events that are still to strike.",
    ),
}
