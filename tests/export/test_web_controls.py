"""Moving about the web page by mouse, keys and touch. The cube stands in, as it draws quickly."""

import math

import numpy as np
import pytest

import viewer
from tests.export.pictures import mean_error, snapshot
from viewer.camera import View

pytestmark = pytest.mark.engine

BOOKMARK = {"position": [-2, 1, 1.5], "target": [0, 0, 0.2], "fov": 35}

SLOW_GPU = """
const { fenceSync, clientWaitSync } = WebGL2RenderingContext.prototype;
Object.assign(WebGL2RenderingContext.prototype, {
  fenceSync(...all) {
    return Object.assign(fenceSync.apply(this, all), { due: performance.now() + 400 });
  },
  clientWaitSync(fence, ...rest) {
    if (performance.now() < fence.due) return this.TIMEOUT_EXPIRED;
    return clientWaitSync.call(this, fence, ...rest);
  },
});"""


@pytest.fixture(scope="module")
def cube(tmp_path_factory):
    path = tmp_path_factory.mktemp("web") / "cube.html"
    viewer.export_scene(viewer.load_scene("cube", {"bookmark": [BOOKMARK]}), path)
    return path


@pytest.fixture
def ready(open_tab, cube):
    def ready(address="", **options):
        tab = open_tab(cube.as_uri() + address, (640, 360), **options)
        tab.page.evaluate("interiorsReady")
        return tab

    return ready


def view_at_rest(page):
    page.wait_for_function("interiors.resting")
    return View(**page.evaluate("interiors.shown.view"))


def reach(view):
    return math.dist(view.position, view.target)


def drag(page, across, button="left"):
    page.mouse.move(300, 120)
    page.mouse.down(button=button)
    page.mouse.move(300 + across, 120, steps=2)
    page.mouse.up(button=button)
    return view_at_rest(page)


def test_the_mouse_orbits_looks_slides_and_zooms(ready):
    page = ready().page
    start = view_at_rest(page)
    orbited = drag(page, 100)
    assert orbited.target == pytest.approx(start.target)
    assert reach(orbited) == pytest.approx(reach(start))
    assert np.subtract(orbited.position, start.position) @ start.axes()[0] < -0.5

    looked = drag(page, 100, "right")
    assert looked.position == orbited.position
    assert looked.axes()[2] @ orbited.axes()[0] > 0.2

    slid = drag(page, 90, "middle")  # a quarter of the window's height
    expected = -looked.axes()[0] * reach(looked) * looked.half_height() / 2
    assert np.subtract(slid.target, looked.target) == pytest.approx(expected)

    page.mouse.wheel(0, -200)
    page.wait_for_function("from => `${interiors.view.position}` != `${from}`", arg=slid.position)
    assert reach(view_at_rest(page)) < 0.9 * reach(slid)

    page.get_by_role("button", name="Fly").click()
    before, after = view_at_rest(page), drag(page, 50)
    assert after.position == before.position and after.target != before.target


def test_keys_fly_and_turn(ready):
    page = ready().page
    right, _, forward = view_at_rest(page).axes()
    for key, heading in {"w": forward, "a": -right, "e": (0, 0, 1)}.items():
        before = view_at_rest(page)
        page.keyboard.press(key)
        moved = np.subtract(view_at_rest(page).position, before.position)
        assert moved / np.linalg.norm(moved) == pytest.approx(heading, abs=1e-6)
    page.keyboard.press("ArrowRight")
    assert view_at_rest(page).axes()[2] @ right > 0.01


def test_one_finger_orbits_and_two_zoom(ready):
    page = ready(has_touch=True).page
    screen = page.context.new_cdp_session(page)

    def swipe(start, end):
        for kind, places in (("touchStart", start), ("touchMove", end), ("touchEnd", [])):
            points = [{"x": x, "y": 120, "id": finger} for finger, x in enumerate(places)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.evaluate("new Promise(requestAnimationFrame)")
        return view_at_rest(page)

    start, orbited = view_at_rest(page), swipe([300], [400])
    assert orbited.target == pytest.approx(start.target)
    assert math.dist(orbited.position, start.position) > 0.5
    assert reach(swipe([270, 370], [220, 420])) == pytest.approx(reach(start) / 2)


def test_a_bookmark_shows_its_view_and_home_goes_back(ready):
    tab = ready()
    start = view_at_rest(tab.page)
    tab.page.get_by_title("Bookmark 1").click()
    view_at_rest(tab.page)
    assert tab.page.is_visible("nav") and not tab.page.is_visible("#hour")
    tab.page.evaluate("location.hash = 'bare'")
    tab.page.wait_for_selector("nav", state="hidden")
    marked = viewer.load_scene("cube", {f"camera.{key}": each for key, each in BOOKMARK.items()})
    picture = tab.picture()
    assert mean_error(picture, snapshot(marked, picture)) < 1
    tab.page.keyboard.press("Home")
    assert view_at_rest(tab.page) == start


def test_a_slow_device_draws_fewer_pixels_while_moving_and_all_of_them_at_rest(ready):
    page = ready(before=SLOW_GPU).page
    page.keyboard.down("ArrowLeft")
    page.wait_for_function("interiors.shown.size[0] < 400")
    assert page.locator("canvas").bounding_box() == {"x": 0, "y": 0, "width": 640, "height": 360}
    page.keyboard.up("ArrowLeft")
    view_at_rest(page)
    assert page.locator("canvas").evaluate("({ width, height }) => [width, height]") == [640, 360]
