"""What the pages show, through whole matches."""

import re

import pytest

from mesos.frontends.web import entrance
from mesos.frontends.web.files import FILES
from mesos.frontends.web.pages.address import SHEETS
from mesos.presentation.actions.model import Action, ActionType, Field, Option
from mesos.presentation.message import msg
from mesos.presentation.translator import Translator
from mesos.presentation.words.game.cards import card_name
from mesos.protocol.records import decode_record, encode_record
from mesos.rules import replay
from tests.frontends.web.rig import HOST, parse, play
from tests.support.games import random_record


def check_files(tab):
    """Every picture and icon that a page names is served."""
    symbols = re.findall(r'<symbol id="([^"]+)"', FILES.find("icons.svg").body.decode())
    for use in tab.page.all("use"):
        assert use["href"].partition("#")[2] in symbols
    for image in tab.page.all("img"):
        assert FILES.find(image["src"].rpartition("/")[2])


def total_of(line):
    return sum(int(amount.text.replace("−", "-")) for amount in line.all(of_class="amount"))


def test_a_browser_plays_a_program_and_is_offered_exactly_the_legal_moves(web):
    [tab] = web.lobby(["Ada"], players=2, hints="on")
    program = web.world.sign_in("Ben")
    program.ask("JOIN_LOBBY", lobby=tab.state("version"))
    tab.post("start:")
    while tab.refresh().screen == "match":
        check_files(tab)
        if program.to_move:
            assert not tab.moves
            program.move(program.update["legal"][-1])
        else:
            assert sorted(tab.moves) == sorted(program.update["legal"])
            tab.move(tab.moves[-1])
    for standing in program.last("GAME_OVER")["standings"]:
        assert standing["nickname"] in tab.text and str(standing["prestige"]) in tab.text
    check_files(tab)

    saved = tab.request(f"/record?match={program.match}")
    assert replay(decode_record(saved.text.encode()))[-1].position.phase == "over"
    assert tab.request("/record?match=99").status == 404

    assert tab.post("replay:").post("step:").page.one(data_step="place")
    assert tab.visit("/?page=replay&play=on").state("auto") == "step:"
    assert tab.post("go-to:", move=30).page.one("input", type="range")["value"] == "30"
    assert tab.post("review:").refresh().page.one(of_class="scrubber").all("circle")
    assert tab.post("back:").page.one(id="review").all("polyline")
    assert tab.post("board:").screen == "match"
    for action in ("ranking", "ratings", "matches", "who", "settings", "guide", "record", "link"):
        assert tab.post(f"{action}:").state("refused") is None
        check_files(tab)


def test_every_sheet_and_preview_of_a_late_board_is_drawn(web):
    tab = web.browser(accept_language="it").enter("Ada").post("solo:", players=5)
    play([tab], until=lambda tab: "Round 7" in tab.text)
    assert "MIME-Version" not in tab.text  # What gettext makes of an empty caption.
    for sheet in set(SHEETS) - {"ask"}:
        assert tab.visit(f"/?sheet={sheet}&seat=1").state("sheet") == sheet
        check_files(tab)
    for piece in tab.visit("/").page.all("button", data_move=True):
        if (move := piece["data-move"]) == "pass":
            continue
        title = parse(tab.request(f"/preview?of={move}").text).one("h2").text
        assert title in tab.visit(f"/?look={move}").page.one(of_class="preview").text


def test_every_part_of_the_board_that_can_be_pointed_at_explains_itself(web):
    tab = web.browser().enter("Ada").post("solo:")
    play([tab], until=lambda tab: "Round 3" in tab.text)
    names = {part["data-preview"] for part in tab.page.all(data_preview=True)}
    tips = {name: parse(tab.request(f"/preview?of={name}").text).text for name in names}
    assert all(tips.values()) and "no such page" not in "".join(tips.values())
    assert "costs" in tips["slot-3"] and "six types" in tips["set"] and "Hunt" in tips["hunter"]
    assert tab.request("/preview?of=slot-4").status == 404


def test_a_row_says_how_many_picks_the_player_has_left_in_it(web):
    def picks(tab):
        return [row["data-picks"] for row in tab.page.all(of_class="row")]

    first, second = web.match(players=2)
    assert picks(first) == ["0", "0"]
    first.move("E")
    second.refresh().move("F")
    assert picks(first.refresh()) == ["1", "1"] and picks(second) == ["0", "0"]
    assert picks(first.post(f"select:{first.moves[0]}")) == ["0", "1"]


def test_the_settings_give_a_link_that_signs_another_browser_in(web):
    first = web.browser().enter("Ada").post("settings:")
    assert first.page.one(data_action="link")
    path, _, secret = first.post("link:").page.one(id="link").text.partition(HOST)[2].partition("#")
    second = web.browser().open(path)
    assert "Ada" in second.show(second.request(path, {"secret": secret})).text


def test_a_tap_stages_and_previews_and_sends_nothing(web):
    tab, other = web.match()
    first, second = tab.moves[:2]
    tab.post(f"select:{first}").post(f"select:{second}")
    assert f"Tile {second}" in tab.page.one(of_class="preview").text
    assert [b["data-move"] for b in tab.page.all(aria_pressed="true")] == [second]
    assert not other.refresh().moves


def test_a_hint_marks_its_move(web):
    tab = web.browser().enter("Ada").post("solo:").post("hint:")
    assert tab.page.one(of_class="advised")["data-preview"] in tab.moves
    assert tab.page.one(of_class="hint").text.strip()


def test_a_hint_for_a_tile_marks_the_cards_that_it_hopes_for(web):
    tab = web.browser().enter("Ada").post("guided:").post("no-lessons:").post("hint:").refresh()
    hoped = tab.page.all(of_class="hoped")
    assert hoped and all(card.all(of_class="mark") for card in hoped)
    for card in hoped:
        name = Translator("en").text(card_name(card["data-preview"]))
        assert name in tab.page.one(of_class="hint").text
    assert not tab.move().page.all(of_class="hoped")


def test_the_recent_moves_run_in_order_and_say_what_the_rounds_events_did_to_the_viewer(web):
    tabs = web.match()
    play(tabs, until=lambda tab: tab.page.all(of_class="strikes"))
    for tab in tabs:
        lines = tab.refresh().page.one(of_class="recent").all("li")
        strikes = tab.page.one(of_class="strikes")
        assert "turn order" in lines[lines.index(strikes) - 1].text
        assert any(line.text.startswith("Round ") for line in lines[lines.index(strikes) :])
        assert lines[-1].text == tab.page.one(of_class="log").all("li")[-1].text
        nickname = tab.page.one(of_class="mine").one("bdi").text
        logged = [line for line in tab.page.all(of_class="line-change") if nickname in line.text]
        assert logged and sum(map(total_of, logged)) == total_of(strikes)


def test_the_score_and_the_prestige_are_named_and_say_how_they_differ(web):
    tab = web.browser().enter("Ada").post("solo:", players=5)
    play([tab], until=lambda tab: "Round 5" in tab.text)
    score = tab.page.one(of_class="mine").one(of_class="score")
    prestige = tab.page.one(of_class="round").one(of_class="purse").all(data_preview=True)[1]
    assert score.one(of_class="caption").text == "score"
    assert prestige.one(of_class="caption").text == "prestige so far"
    sentence = tab.page.one(of_class="score-parts").text
    total, so_far, to_add = map(int, re.findall(r"-?\d+", sentence.replace("−", "-")))
    assert total == so_far + to_add and to_add
    assert score.children[0] == str(total).replace("-", "−")
    for figure in (score, prestige):
        assert sentence in parse(tab.request(f"/preview?of={figure['data-preview']}").text).text


def test_a_preview_does_not_repeat_an_events_forecast(web):
    tab = web.browser().enter("Ada").post("guided:")
    play([tab], until=lambda tab: "Round 3" in tab.text)
    told = []
    for card in tab.page.all("li", of_class="card", data_preview=True):
        details = tab.visit(f"/?look={card['data-preview']}").page.one(of_class="info")
        assert details.text.count("Sustenance this round") <= 1
        told += [line.text for line in details.all(of_class="effects")]
    assert "Sustenance this round" in "".join(told)


def test_a_preview_folds_the_lesson_to_its_title(web):
    tab = web.browser().enter("Ada").post("guided:").refresh()
    title = tab.page.one("div", of_class="lesson").one("b").text
    for show_preview in (lambda: tab.visit("/?look=B"), lambda: tab.visit("/").post("select:C")):
        lesson = show_preview().page.one("details", of_class="lesson")
        assert lesson.one("summary").text == title and "Choose tile" in lesson.text
        assert tab.page.all(of_class="preview")


def test_a_lesson_is_shown_until_it_has_been_read_even_after_a_restart(web):
    tab = web.browser().enter("Ada").post("solo:").refresh()
    assert "Place your totem." in tab.text
    tab.post("dismiss:")
    web.crash()
    assert "Place your totem." not in tab.open().text


def test_chat_is_counted_until_it_is_read(web):
    first, second = web.match()
    first.post("say:", text="hello")
    assert second.refresh().page.one(of_class="badge").text == "1"
    assert second.notices == [f"{first.page.one(of_class='mine').one('bdi').text}: hello"]
    assert not first.page.all(of_class="badge")
    assert not second.visit("/?sheet=talk").visit("/").page.all(of_class="badge")


def test_a_spectator_sees_the_board_and_has_no_move(web):
    tabs = web.lobby(access="public")
    code = tabs[0].state("version")
    tabs[0].post("start:")
    spectator = web.browser().enter("Cy").post(f"watch:{code}")
    assert spectator.screen == "match"
    assert spectator.page.all("button", data_move=True) and not spectator.moves


@pytest.mark.parametrize("group", ["main", "menu"])
def test_a_new_action_needs_no_change_to_the_pages(web, monkeypatch, group):
    chosen = []
    options = Option("low", "Low"), Option("high", "High")
    action = Action("drum", msg("Drum"), fields=(Field("pitch", msg("Pitch"), "low", options),))
    kind = ActionType(
        "drum",
        action.label,
        "other",
        ("tables", "lobby", "match", "result"),
        lambda state, screen: [Action("drum", action.label, fields=action.fields, group=group)],
        lambda state, request: chosen.append(request["pitch"]),
    )
    monkeypatch.setattr(entrance, "OWN_ACTIONS", (kind,))
    tab = web.browser().enter("Ada")
    for going_on in ("create:", "fill:", "start:", "resign:", "tables:"):
        tab.visit(tab.visit("/?sheet=menu").page.all(data_action="drum")[0]["href"])
        assert [radio["value"] for radio in tab.page.all(type="radio")] == ["low", "high"]
        assert tab.post("drum:", pitch="high").state("sheet") == ""
        tab.post(going_on)
    assert chosen == ["high"] * 5


def test_a_saved_file_is_opened_and_played_on_from(web):
    tab = web.browser().enter("Zoe")
    assert "not JSON" in " ".join(tab.post("load:", record="<b>").notices)
    tab.post("load:", record=encode_record(random_record(5, seed=2)).decode())
    assert tab.screen == "replay"
    assert tab.post("round:").post("from-here:", seat="Bo").screen == "match"
