import pytest

from mesos.presentation.catalogues import PSEUDO, best_language, language_name, languages
from mesos.presentation.message import (
    Ago,
    Amount,
    Card,
    Duration,
    Icon,
    Listed,
    Message,
    Ordinal,
    Player,
    Signed,
    msg,
    plural,
)
from mesos.presentation.translator import Part, Translator
from mesos.rules.cards import CHARACTERS

HUNTER = Card(next(card.id for card in CHARACTERS.values() if card.type == "hunter"))
DAY = 86400


@pytest.mark.parametrize(
    ("value", "english", "italian"),
    [
        (HUNTER, "Hunter", "Cacciatore"),
        (msg("{card:the}", card=HUNTER), "the Hunter", "il Cacciatore"),
        (msg("{card:The}", card=HUNTER), "The Hunter", "Il Cacciatore"),
        (Amount(2, "food", signed=True), "+2 food", "+2 cibo"),
        (Amount(-1, "prestige"), "−1 prestige", "−1 punto prestigio"),
        (Amount(0, "prestige"), "0 prestige", "0 punti prestigio"),
        (Signed(0), "0", "0"),
        (-12345, "−12,345", "−12.345"),
        (Listed(map(Ordinal, [1, 2, 3]), "comma"), "1st, 2nd, 3rd", "1º, 2º, 3º"),
        (Listed(map(Ordinal, [11, 22]), "or"), "11th or 22nd", "11º o 22º"),
        (Listed("abc"), "a, b and c", "a, b e c"),
        (Listed("a"), "a", "a"),
        (Listed([]), "", ""),
        (Duration(120), "2 minutes", "2 minuti"),
        (Duration(2 * DAY), "2 days", "2 giorni"),
        (Ago(2 * DAY + 5), "2 days ago", "2 giorni fa"),
        (Ago(3), "just now", "proprio ora"),
    ],
)
def test_each_kind_of_argument_is_worded_in_each_language(value, english, italian):
    assert Translator("en").text(value) == english
    assert Translator("it").text(value) == italian


def test_the_count_chooses_the_form():
    texts = [Translator().text(plural("{count} cave", "{count} caves", n)) for n in (0, 1, 2)]
    assert texts == ["0 caves", "1 cave", "2 caves"]


def test_parts_say_what_they_name():
    ada, gain = Player("Ada", 1), Amount(3, "food")
    inner = msg("{card} for {gain}", card=HUNTER, gain=gain)
    assert Translator().parts(msg("{who} in {n}: {what}!", who=ada, n=4, what=inner)) == [
        Part("Ada", ada),
        Part(" in 4: "),
        Part("Hunter", HUNTER),
        Part(" for "),
        Part("3 food", gain),
        Part("!"),
    ]


def test_an_icon_is_a_part_with_no_text():
    message = msg("{icon}×2", icon=Icon("star"))
    assert Translator().parts(message) == [Part("", Icon("star")), Part("×2")]


def test_a_players_text_is_neither_translated_nor_filled():
    message = msg("{who}: {said}", who=Listed([Player("{0}"), Player("{said}")]), said="just now")
    assert Translator("it").text(message) == "{0} e {said}: just now"


def test_a_message_with_no_translation_stays_in_english():
    assert Translator("it").text(Message("No such words.")) == "No such words."


def test_the_pseudo_language_is_two_fifths_longer_and_keeps_its_arguments():
    sentence = "Choose a tile for your totem, then take the cards that it allows"
    assert len(Translator(PSEUDO).text(Message(sentence))) == round(len(sentence) * 1.4)
    assert Translator(PSEUDO).text(msg("Hello {name}", name="Ada")) == "Helloàà Ada"
    assert PSEUDO not in languages()


@pytest.mark.parametrize(
    ("wanted", "chosen"),
    [(["it-CH"], "it"), (["IT"], "it"), (["xx", "it_IT.UTF-8"], "it"), (["en-US", "it"], "en")],
)
def test_the_first_language_that_we_have_is_chosen(wanted, chosen):
    assert best_language(wanted) == chosen


def test_english_is_the_last_resort():
    assert best_language(["", "C", "../it"]) == "en"
    with pytest.raises(LookupError):
        Translator("../it")


def test_a_language_is_named_in_itself():
    assert [language_name(code) for code in ("en", "it")] == ["English", "Italiano"]
