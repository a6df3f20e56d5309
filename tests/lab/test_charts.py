from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from robosim.lab.charts import Axis, bars, growth
from robosim.lab.messages import Result
from robosim.lab.ranking import StrategyStats


class Stats(StrategyStats):
    """The figures of a strategy that ran in worlds with these (cells, moves)."""

    name = ""

    def __init__(self, name, *runs, flaw=""):
        super().__init__(None, [Result(n, {}, flaw) for n in range(len(runs))], {"moves": runs})
        self.name = name


def test_bars_are_in_proportion_to_the_mean_moves_and_leave_out_total_failures():
    slow, quick = Stats("slow", (9, 30), (9, 50)), Stats("quick", (9, 10))
    drawn = bars([slow, Stats("lost", (9, 99), flaw="gave-up"), quick], "moves")
    assert [(bar.stats.name, bar.mean, bar.share) for bar in drawn] == [
        ("slow", 40, 1),
        ("quick", 10, 0.25),
    ]


def test_bars_with_no_moves_have_no_length():
    assert [bar.share for bar in bars([Stats("still", (9, 0))], "moves")] == [0]
    assert bars([], "moves") == []


def test_each_power_of_ten_takes_the_same_length_of_an_axis():
    labels, places = zip(*Axis(1, 10_000).ticks(), strict=True)
    assert labels == ("1", "10", "100", "1,000", "10,000")
    assert places == pytest.approx([0, 0.25, 0.5, 0.75, 1])


@pytest.mark.parametrize(("high", "labels"), [(100, "10 20 50 100"), (45, "10 20 30 40")])
def test_a_shorter_axis_has_finer_ticks(high, labels):
    assert [label for label, _ in Axis(10, high).ticks()] == labels.split()


@given(st.lists(st.integers(0, 10**9), min_size=1))
def test_an_axis_has_room_for_every_value_and_keeps_their_order(values):
    axis = Axis.covering(values)
    places = [axis.share(value) for value in sorted(values)]
    assert places == sorted(places)
    assert 0 < places[0] <= places[-1] < 1


def assert_labelled(axis):
    labels, places = zip(*axis.ticks(), strict=True)
    assert len(labels) >= 2
    assert 0 <= places[0] < places[-1] <= 1
    assert all(after - before >= 0.15 for before, after in pairwise(places))
    assert [axis.share(float(label.replace(",", ""))) for label in labels] == pytest.approx(places)


numbers = st.floats(0, 11).map(lambda power: round(10**power))


@settings(max_examples=150)
@given(numbers, numbers, st.floats(1, 4), st.floats(0, 4))
def test_every_axis_that_is_drawn_has_two_labels_or_more(cells, moves, larger, longer):
    plot = growth([Stats("a", (cells, moves), (round(cells * larger), moves * longer))])
    assert (plot is not None) == (round(cells * larger) >= 2 * cells)
    for axis in (plot.x, plot.y) if plot else ():
        assert_labelled(axis)


@given(st.lists(numbers | st.just(0), min_size=1, max_size=3))
def test_an_axis_of_any_length_has_two_labels_or_more(values):
    assert_labelled(Axis.covering(values))


def test_a_quadratic_curve_is_twice_as_steep_as_a_linear_one():
    sizes = (10, 100, 1000)
    plot = growth([Stats(f"n^{p}", *((n, n**p) for n in sizes)) for p in (1, 2)])
    (xs, linear), (same_xs, quadratic) = (zip(*c.points, strict=True) for c in plot.curves)
    assert xs == same_xs
    assert (xs[1], xs[0] + xs[2]) == pytest.approx((0.5, 1))
    assert linear[1] == pytest.approx(quadratic[0])  # Both are 100 moves.
    assert quadratic[2] - quadratic[0] == pytest.approx(2 * (linear[2] - linear[0]))


def test_worlds_of_nearly_one_size_give_no_growth_plot():
    assert growth([Stats("a", (225, 5), (256, 7))]) is None
    assert growth([Stats("a", (9, 5), (9, 7))]) is None


def test_twenty_four_curves_all_look_different():
    plot = growth([Stats(str(n), (9, 5), (90, 50)) for n in range(24)])
    assert len({(curve.color, curve.dashes) for curve in plot.curves}) == 24
