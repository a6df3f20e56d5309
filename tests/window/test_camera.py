"""Zooming, panning and following."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from robosim import Cell
from robosim.window.state.camera import LARGEST, Camera


def camera_on(width, height, view=(812, 612)):
    camera = Camera(width, height)
    camera.resize(*view)
    return camera


@st.composite
def cameras(draw):
    cells, pixels, shift = st.integers(1, 3000), st.integers(24, 1500), st.integers(-9999, 9999)
    camera = camera_on(draw(cells), draw(cells), (draw(pixels), draw(pixels)))
    for _ in range(draw(st.integers(0, 3))):
        camera.zoom(draw(st.integers(-5, 15)))
        camera.pan(draw(shift), draw(shift))
    return camera


def test_the_whole_world_is_fitted_and_centred():
    camera = camera_on(20, 10)
    assert (camera.scale, camera.origin, camera.visible()) == (40, (6, 106), (0, 0, 20, 10))
    camera.zoom(3, (10, 10))
    camera.toggle_following()
    assert camera.scale > 40
    camera.fit()
    assert (camera.scale, camera.origin, camera.following) == (40, (6, 106), False)


def test_zooming_keeps_the_point_under_the_pointer():
    camera, pointer = camera_on(200, 150), (250, 400)
    for steps in (1, 3, 2, -2):
        before = camera.to_world(pointer)
        camera.zoom(steps, pointer)
        assert camera.to_world(pointer) == pytest.approx(before, abs=1 / camera.scale)


def test_zooming_has_limits():
    camera = camera_on(200, 150)
    camera.zoom(99)
    assert camera.scale == LARGEST
    camera.zoom(-99)
    assert (camera.scale, camera.zoomed) == (4, False)


def test_panning_follows_the_mouse_and_stops_at_the_edges():
    camera = camera_on(200, 150)
    camera.zoom(5)
    x, y = camera.origin
    camera.pan(30, -20)
    assert camera.origin == (x + 30, y - 20)
    camera.pan(10**6, 10**6)
    assert camera.origin == (6, 6)
    camera.pan(-1, -1)
    assert camera.origin == (5, 5)
    camera.pan(-(10**6), -(10**6))
    assert camera.to_world((806, 606)) == (200, 150)


def test_following_keeps_the_robot_in_view_until_the_user_pans():
    camera = camera_on(500, 500)
    camera.toggle_following()
    assert camera.follow(40.5, 400.5, seconds=0.001)
    assert camera.visible().holds(Cell(40, 400))
    camera.follow(40.5, 400.5, seconds=5)
    assert camera.to_world((406, 306)) == pytest.approx((40.5, 400.5), abs=0.1)
    assert not camera.follow(40.5, 400.5, seconds=5)
    camera.pan(1, 0)
    assert not camera.following


@given(cameras(), st.floats(0, 1, exclude_max=True), st.floats(0, 1, exclude_max=True))
def test_a_pixel_maps_to_the_world_and_back_and_its_cell_is_drawn(camera, across, down):
    pixel = int(across * camera.size[0]), int(down * camera.size[1])
    (x, y), (left, top) = camera.to_world(pixel), camera.origin
    assert (left + x * camera.scale, top + y * camera.scale) == pytest.approx(pixel, abs=1e-6)
    if 0 <= x < camera.world_size[0] and 0 <= y < camera.world_size[1]:
        assert camera.visible().holds(Cell(int(x), int(y)))
