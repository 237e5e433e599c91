"""Where a chart's lines and bars are drawn."""

from mesos.frontends.web.pages import figures
from mesos.presentation.chart import Chart, Series
from mesos.presentation.listing import Listing
from mesos.presentation.message import msg


def chart(kind, *values, **options):
    title = msg("Score")
    return Chart(
        title=title,
        kind=kind,
        labels=tuple(range(len(values))),
        series=(Series(title, values),),
        listing=Listing(title, (), []),
        **options,
    )


def test_a_line_stays_under_a_round_top_level_and_may_go_below_zero():
    plot = figures.plot(chart("line", -25, 62))
    assert plot.levels == [("−25", 100), ("0", 75), ("25", 50), ("50", 25), ("75", 0)]
    assert plot.lines[0][1] == [(25, 100), (75, 13)]


def test_shares_are_drawn_up_to_a_hundred_per_cent():
    assert figures.plot(chart("line", 0.1, 0.2, percent=True)).levels[-1] == ("100%", 0)


def test_bars_grow_both_ways_from_zero():
    bars = chart("bars", -10, 30)
    assert [figures.bar(bars, value) for value in (-10, 0, 30)] == [(0, 25), (25, 0), (25, 75)]
