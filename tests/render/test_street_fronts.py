"""Signs spell their texts, and doors let people in."""

import numpy as np
import pytest
from fontpkg.pil import truetype
from PIL import Image, ImageDraw


@pytest.fixture
def street(tmp_path):
    """Five bays along y = 0, from x = -10, with floors at z = 0, 3 and 6. The room is magenta."""
    Image.new("RGB", (4, 4), (255, 0, 255)).save(tmp_path / "bakery_02.png")
    walls = dict.fromkeys(
        ("floor", "ceiling", "side_wall", "back_wall"), tmp_path / "bakery_02.png"
    )

    def scene(*rules, at, high, away=60, version=2, hour=13, **material):
        keys = {"facade": "brick", "use": "home", "blinds": 0, "rooms": [walls]}
        camera = {"position": [at[0], -away, at[1]], "target": [at[0], 0, at[1]]}
        return {
            "version": version,
            "camera": camera | {"fov": np.degrees(high / away)},
            "light": {"hour": hour},
            "building": [{"box": [20, 12, 9], "position": [0, 6, 4.5]}],
            "material": {"default": keys | material},
            "rule": list(rules),
        }

    return scene


def cropped(ink, size=(120, 24)):
    picture = Image.fromarray((ink * 255).astype(np.uint8))
    return np.asarray(picture.crop(picture.getbbox()).resize(size, Image.BILINEAR), float)


def typeset(text):
    picture = Image.new("L", (900, 120))
    ImageDraw.Draw(picture).text((9, 0), text, 255, truetype("Source Sans 3", 64, weight=650))
    return cropped(np.asarray(picture) > 127)


def letters(albedo):
    """On a view of a fascia alone, whose paint is dark."""
    return albedo[..., 0] > 190


def likeness(one, other):
    return np.corrcoef(one.ravel(), other.ravel())[0, 1]


@pytest.mark.parametrize("text", ["Łódź Café", "Ωμέγα Жук"])
def test_a_sign_reads_as_the_font_sets_it_in_every_bay(show, street, text):
    for x in (-4, 0, 4):  # some of these rooms are mirrored
        scene = street({"sign": text}, at=(x, 2.49), high=0.4, version=1)
        seen = cropped(letters(show(scene, "albedo", size=(320, 40))))
        assert likeness(seen, typeset(text)) > 0.6 > 0.35 > likeness(seen[:, ::-1], typeset(text))


def test_a_shop_is_named_for_its_room_unless_its_sign_is_blank(show, street):
    view = {"at": (-4, 2.49), "high": 0.4, "version": 1}
    own = letters(show(street(**view), "albedo", size=(320, 40)))
    assert likeness(cropped(own), typeset("BAKERY")) > 0.6
    assert not letters(show(street({"sign": ""}, **view), "albedo", size=(320, 40))).any()


def test_a_long_text_stays_on_its_fascia(show, street):
    scene = street({"sign": "W" * 80}, at=(0, 2.49), high=0.4, version=1)
    columns = np.flatnonzero(letters(show(scene, "albedo", size=(800, 80))).any(axis=0))
    assert 20 < columns[0] < 120 and 680 < columns[-1] < 780


def test_a_wide_shop_has_one_sign_and_one_door(show, street):
    scene = street(at=(0, 1.5), high=3)
    wide = scene["material"]["default"]["rooms"][0] | {"bays": 3, "use": "shop"}
    scene["rule"] = [{"where": {"storeys": 0, "facing": "south"}, "rooms": [wide], "sign": "Grill"}]
    albedo = show(scene, "albedo", size=(800, 120))  # five bays, so two shops; 40 pixels a metre
    lettered = np.flatnonzero(letters(albedo[16:24]).any(axis=0))
    assert (np.diff(lettered) > 40).sum() == 1
    kick_plates = (abs(albedo[116].astype(int) - 196) < 3).all(axis=-1)
    assert kick_plates.sum() / 40 == pytest.approx(2 * 1.76, rel=0.05)


@pytest.mark.parametrize("x", [-4, 0])
def test_a_wide_room_behind_one_window_shows_its_whole_sign_and_its_door(show, street, x):
    def front(bays):
        scene = street(at=(x, 1.5), high=3)
        room = scene["material"]["default"]["rooms"][0] | {"bays": bays, "use": "shop"}
        scene["rule"] = [{"where": {"at": [x, 0, 1]}, "rooms": [room], "sign": "Grill"}]
        albedo = show(scene, "albedo", size=(160, 120))
        return letters(albedo[16:24]), (abs(albedo[116].astype(int) - 196) < 3).all(axis=-1)

    for wide, narrow in zip(front(4), front(1), strict=True):
        assert narrow.any() and np.array_equal(wide, narrow)


def test_a_rules_sign_hangs_on_any_storey_and_shines_at_night(show, street):
    def night(*rules):
        scene = street({"lamp": "off"}, *rules, at=(0, 5.7), high=0.6, hour=23, facade="concrete")
        return show(scene, "color", size=(96, 24))

    assert night().max() < 90
    assert (night({"where": {"at": [0, 0, 4.5]}, "sign": "HOTEL"}).min(axis=-1) > 190).sum() > 40


def test_a_new_text_needs_no_new_shader_or_picture(show, street):
    def loaded(*rules):
        show(street(*rules, at=(0, 2), high=3), "albedo", size=(8, 8))
        stage = show.renderer.stage
        return (
            stage.world.fitted.features,
            stage.uniforms["facade_pictures"],
            stage.uniforms["pictures"],
        )

    assert loaded() == loaded({"sign": "Ääni"}, {"where": {"at": [0, 0, 1]}, "door": True})


def shows_room(albedo):
    return albedo[..., 1].astype(int) + 100 < albedo[..., [0, 2]].min(axis=-1)


@pytest.mark.parametrize(
    ("facade", "use", "x", "glazed"),
    [("brick", "home", 1, False), ("stone", "office", 1, True), ("glass", "home", 0, True)],
)
def test_a_door_opens_the_wall_to_the_floor(show, street, facade, use, x, glazed):
    def knee_high(door):
        view = {"at": (x + 0.25, 0.44), "high": 0.1, "facade": facade, "use": use, "shops": False}
        return show(street({"door": door}, **view), "albedo", "depth", size=(8, 8))

    (wall, wall_depth), (door, door_depth) = knee_high(False), knee_high(True)
    assert not shows_room(wall).any()
    assert (shows_room(door) == glazed).all()
    assert (door_depth - wall_depth > 0.2).all()


def test_only_shops_of_version_two_have_doors_and_a_rule_takes_them_away(show, street):
    def depth(*rules, version):
        return show(street(*rules, at=(-4, 1.5), high=3, version=version), "depth", size=(64, 48))

    scene = {"where": {"storeys": 0}, "door": False}
    assert np.array_equal(depth(scene, version=2) < 60.5, depth(version=1) < 60.5)
    assert ((depth(version=2) < 60.5) != (depth(version=1) < 60.5)).sum() > 30


@pytest.mark.parametrize(("high", "hour"), [(4, 14), (7, 14), (7, 21)])
def test_one_sample_of_a_street_front_is_close_to_sixty_four(show, street, high, hour):
    scene = street(at=(0, 2), high=high, hour=hour)
    truth = show(scene, "color", size=(512, 256)).reshape(32, 8, 64, 8, 3).mean(axis=(1, 3))
    rows = slice(16 - round(32 / high), 16 + round(56 / high))  # from the fascia to the pavement
    assert np.sqrt(((show(scene, "color", size=(64, 32)) - truth)[rows] ** 2).mean()) < 10
