import pytest

from mesos.presentation.catalogues import ENGLISH, languages
from scripts.translations import DOMAINS, Entry, entries_in, problems, read, source_entries


@pytest.fixture(scope="module")
def wanted():
    return source_entries()


@pytest.mark.parametrize("domain", DOMAINS)
@pytest.mark.parametrize("language", [code for code in languages() if code != ENGLISH])
def test_no_translation_is_missing_or_stale(wanted, language, domain):
    """Run `scripts/translations.py`, and fill in what it lists."""
    others = [read(language, name) for name in DOMAINS if name != domain]
    assert list(problems(wanted[domain], read(language, domain), others)) == []


def test_each_kind_of_fault_in_a_catalogue_is_found():
    cards = Entry("{count} card", "{count} cards")
    wanted = {Entry("Back"), Entry("Hello {name}"), Entry("New"), Entry("Play"), cards}
    translations = {
        Entry("Back"): ("Indietro",),
        Entry("Hello {name}"): ("Ciao {nome}",),
        Entry("Old"): ("Vecchio",),
        Entry("Play"): ("Gioca",),
        cards: ("una carta", "{count} carte"),
    }
    assert list(problems(wanted, translations, [{Entry("Back"): ("Dorso",)}])) == [
        "stale: 'Old'",
        "differs from another catalogue, so needs a context: 'Back'",
        "other placeholders: 'Hello {name}'",
        "missing: 'New'",
    ]


def test_messages_are_found_with_their_plurals_and_contexts():
    source = "msg('Back', context='card'); plural('{count} day', '{count} days', n)"
    assert set(entries_in(source)) == {
        Entry("Back", context="card"),
        Entry("{count} day", "{count} days"),
    }


@pytest.mark.parametrize(
    ("source", "complaint"),
    [("msg(f'Hello {name}')", "must be a literal"), ("msg('Hello {name}')", "nothing fills")],
)
def test_a_message_that_could_not_be_translated_or_worded_is_refused(source, complaint):
    with pytest.raises(ValueError, match=complaint):
        list(entries_in(source))
