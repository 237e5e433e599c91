"""Damaged requests and forms are refused, and leave another table as it was."""

from random import Random

from tests.frontends.web.hostile import FORMS, REQUESTS, send_bytes, send_form
from tests.server.sessions.test_bad_input import damaged


def test_damaged_requests_and_forms_cause_no_fault(web):
    table, random = web.world.match(nicknames=["Cy", "Di"]), Random(0)
    tab = web.browser("127.0.0.1").enter("Ada")
    statuses = {send_bytes(tab, damaged(random, data)) for data in REQUESTS * 10}
    for form in FORMS * 2:
        statuses.add(send_form(tab, damaged(random, form.encode()).decode(errors="replace")))
        statuses.add(send_form(tab, form))
    assert {200, 400, 404} <= statuses
    assert 500 not in statuses
    table[0].move()
    assert table[1].update["version"] == 1
