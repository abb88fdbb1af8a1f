"""The drawing pad and the warp widget, against the models."""

import numpy as np
import pen
import pytest

from knn_edu import KNNClassifier, load_mnist, widgets
from knn_edu.digits import DigitClassifier, Settings, from_strokes, straighten, warp_distance


@pytest.fixture(scope="module")
def train():
    return load_mnist()[0]


@pytest.fixture(scope="module")
def pad(train):
    return widgets.drawing_pad(train)


def test_the_pad_shows_each_models_neighbours(train, pad):
    pad.pad.value = pen.placed(5)
    picture = from_strokes(pen.placed(5))
    for model, shown in zip((KNNClassifier(), DigitClassifier()), pad.neighbours, strict=True):
        expected = model.fit(train.X, train.y).kneighbors([picture], k=5)[1][0]
        np.testing.assert_array_equal(shown, expected)


@pytest.mark.parametrize("place", pen.PLACES)
def test_the_pad_reads_all_ten_digits(pad, place):
    for label in range(10):
        pad.pad.value = pen.placed(label, place)
        assert (pad.predictions, pad.error) == ([label, label], "")


def test_the_pads_buttons(pad):
    read = set()
    for _ in range(3):
        pad.example.click()
        read.add(pad.predictions[1])
    assert read == {3, 4, 7}
    pad.clear.click()
    assert "empty" in pad.text
    assert not pad.picture.any()
    assert pad.predictions == []


def test_every_control_of_the_warp_widget(train):
    widget = widgets.warp(train)
    for row, label, reach in [(0, 5, 0), (7, 5, 1), (999, 0, 3)]:
        before = widget.png
        widget.row.value, widget.label.value, widget.reach.value = row, label, reach
        assert widget.other != row
        assert train.y[widget.other] == label
        distance = warp_distance(*straighten(train.X[[row, widget.other]]), Settings(reach=reach))
        assert f"With shifts: {distance:.0f}." in widget.text
        assert widget.error == ""
        assert widget.png != before


def test_the_warp_widget_names_the_labels_it_knows(train):
    with pytest.raises(ValueError, match="one of 0, 1"):
        widgets.warp(train, label=10)
