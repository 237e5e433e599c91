from mesos.presentation.words.basics import countdown, ordinal


def test_ordinals_and_countdowns():
    assert [ordinal(n) for n in (1, 2, 3, 11, 112, 1021)] == [
        "1st",
        "2nd",
        "3rd",
        "11th",
        "112th",
        "1,021st",
    ]
    assert [countdown(s) for s in (-1, 0.2, 119.5)] == ["0:00", "0:01", "2:00"]
