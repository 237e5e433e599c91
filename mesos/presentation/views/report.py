"""A page of text, charts and tables, such as a player's record or a link for another device."""

from attrs import frozen

from mesos.presentation.actions.model import Action
from mesos.presentation.chart import Chart
from mesos.presentation.invitation import Invitation
from mesos.presentation.listing import Listing
from mesos.presentation.message import Message
from mesos.presentation.pages import ReportPage
from mesos.presentation.views.screen import Offers, Screen


@frozen(kw_only=True)
class ReportView(Screen):
    name = "report"
    lines: tuple[Message, ...]
    invitation: Invitation | None
    listings: tuple[Listing, ...]
    charts: tuple[Chart, ...]
    choices: tuple[Action, ...]
    """If the rows of the first listing can be chosen, the action of each."""


def report_view(page: ReportPage, offers: Offers) -> ReportView:
    return ReportView(
        title=page.title,
        actions=offers.own,
        lines=page.lines,
        invitation=page.invitation,
        listings=page.listings,
        charts=page.charts,
        choices=tuple(action for row in page.choices for action in offers.for_row(row)),
    )
