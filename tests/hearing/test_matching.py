import numpy as np
import pytest

from pi_table.hearing.matching import NO_FIT, match

SOUNDS = np.eye(10, dtype=np.float32)


@pytest.mark.parametrize(
    ("turn", "first", "last"),
    [([0, 1, 2, 3, 4, 0], 1, 4), ([0, 0, 1, 9, 2, 9, 3, 9, 4], 2, 8)],
    ids=["as it was", "drawn out"],
)
def test_a_take_is_found_where_it_is(turn, first, last):
    scores, starts = match([SOUNDS[[5, 6]], SOUNDS[[1, 2, 3, 4]]], SOUNDS[turn])
    assert (scores[0].max(), scores[1].max()) == (0, 1)
    assert (starts[1, last], scores[1].argmax()) == (first, last)


def test_a_take_fits_into_half_its_length_and_no_less():
    scores, _ = match([SOUNDS[[1] * 6]], SOUNDS[[1] * 3])
    assert scores.tolist() == [[NO_FIT, NO_FIT, 1]]
