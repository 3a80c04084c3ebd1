"""Materials against glTF 2.0's own formulas, on a card that fills the picture."""

import itertools

import numpy as np
import pytest

from tests.painted_models import QUARTERS, ball, card, glass, picture, saved
from viewer.export.glb import CLAMP, MIRROR, REPEAT
from viewer.images import LINEAR_FROM_BYTE

SIZE = (16, 16)
HEAD_ON = {"position": [0, -5, 1], "target": [0, 0, 1], "ortho_height": 2}
SUN = (150, 35)
UNLIT = {"extensions": {"KHR_materials_unlit": {}}}


@pytest.fixture
def seen(show, tmp_path):
    """A pass of one prop. "light" is what reaches the film."""
    names = itertools.count()

    def seen(name, *primitives, prop=None, light=None, **keys):
        file = saved(tmp_path / f"{next(names)}.glb", *primitives)
        document = {
            "camera": HEAD_ON,
            "light": {"sun": SUN, "haze": 0, **(light or {})},
            "prop": [{"file": file, **(prop or {})}],
            **keys,
        }
        if name != "light":
            return show(document, name, size=SIZE)
        show(document, "color", size=SIZE)
        light = np.frombuffer(show.renderer.targets(SIZE)["light"].read(), np.float16)
        return light.reshape(*SIZE, 4)[::-1, :, :3].astype(float)

    return seen


def gltf_brdf(color, metalness, roughness, normal, to_eye, to_light):
    """Appendix B, term by term."""
    halfway = (to_eye + to_light) / np.linalg.norm(to_eye + to_light)
    a2, n_l, n_v = roughness**4, normal @ to_light, normal @ to_eye
    distribution = a2 / (np.pi * ((normal @ halfway) ** 2 * (a2 - 1) + 1) ** 2)
    visibility = 0.5 / (
        n_l * np.sqrt(a2 + (1 - a2) * n_v**2) + n_v * np.sqrt(a2 + (1 - a2) * n_l**2)
    )
    specular, grazing = distribution * visibility, (1 - to_eye @ halfway) ** 5
    mirrored = 0.04 + 0.96 * grazing
    dielectric = (1 - mirrored) * color / np.pi + mirrored * specular
    return (1 - metalness) * dielectric + metalness * specular * (color + (1 - color) * grazing)


def awning(material):
    """Out of the picture, and shades all of the card."""
    corners = card(-5, 9, -9, 0)["POSITION"][:, [0, 2, 1]] + (0, 0, 3)
    return card() | {"POSITION": corners}, material


@pytest.mark.parametrize(("metalness", "roughness"), [(0, 1), (0, 0.4), (1, 0.55), (0.6, 0.8)])
def test_sunlight_follows_the_specifications_brdf(seen, show, metalness, roughness):
    color, packed = np.array([0.8, 0.4, 0.1]), (0, round(255 * roughness), round(255 * metalness))
    material = {
        "baseColorFactor": [*color, 1],
        "metallicFactor": 1,
        "metallicRoughnessTexture": picture(packed),
    }
    of_sun = seen("light", (card(), material)) - seen("light", (card(), material), awning({}))
    uniforms, south = show.renderer.world.fitted.uniforms, np.array([0, -1, 0])
    to_sun = uniforms["sky_to_sun"]
    brdf = gltf_brdf(color, metalness, roughness, south, south, to_sun)
    expected = np.pi * brdf * uniforms["sun_color"] * (south @ to_sun)
    assert of_sun == pytest.approx(np.broadcast_to(expected, of_sun.shape), rel=0.015)


@pytest.mark.parametrize(
    ("mode", "alpha", "casts"),
    [("MASK", 100, False), ("MASK", 150, True), ("BLEND", 60, False), ("OPAQUE", 0, True)],
)
def test_alpha_decides_what_casts_a_shadow(seen, mode, alpha, casts):
    def light_under(mode, alpha):
        cloth = {"alphaMode": mode, "baseColorTexture": picture((255, 255, 255, alpha))}
        return seen("light", (card(), {}), awning(cloth)).mean()

    # Against an awning that is all cut away, as its size sets that of the light map.
    share = light_under(mode, alpha) / light_under("MASK", 0)
    assert share < 0.6 if casts else share == 1


def test_a_one_sided_card_casts_from_its_front_and_its_back(seen):
    shape, _ = awning({})
    over = seen("light", (card(), {}), (shape, {}))
    under = seen("light", (card(), {}), ({name: each[::-1] for name, each in shape.items()}, {}))
    assert np.array_equal(over, under) and over.mean() < 0.6 * seen("light", (card(), {})).mean()


def test_occlusion_darkens_the_skys_light_and_emission_adds_to_it(seen):
    night, gloom = {"sun": (0, -5)}, {"occlusionTexture": picture((51, 0, 0), strength=0.5)}
    plain = seen("light", (card(), {}), light=night)
    assert seen("light", (card(), gloom), light=night) == pytest.approx(0.6 * plain, rel=0.01)
    sign = {
        "emissiveFactor": [1, 0.5, 1],
        "emissiveTexture": picture((255, 255, 128)),
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 3}},
    }
    glow = seen("light", (card(), sign), light=night) - plain
    assert glow[8, 8] == pytest.approx([3, 1.5, 3 * LINEAR_FROM_BYTE[128]], rel=0.01)


def test_polished_metal_mirrors_the_sky_above_and_the_ground_below(seen, show):
    def metal(roughness, z):
        shape = card(NORMAL=[(0, -(0.5**0.5), z * 0.5**0.5)] * 6)
        material = {"metallicFactor": 1, "roughnessFactor": roughness}
        return seen("light", (shape, material), light={"clouds": 0, "sun_strength": 0})[8, 8]

    def undimmed(z):
        """The light map dims a reflection as it does the ambient light that rough metal shows."""
        share, uniforms = metal(0, z) / metal(1, z), show.renderer.world.fitted.uniforms
        return share * (uniforms["ambient_mean"] + z * uniforms["ambient_gradient"][:, 2])

    up, down = undimmed(1), undimmed(-1)
    uniforms = show.renderer.stage.uniforms
    sky = np.frombuffer(uniforms["reflections"].read(), np.float16).astype(float)
    zenith = sky.reshape(*uniforms["reflections"].size, 4)[uniforms["reflections"].width // 2]
    assert up == pytest.approx(zenith[len(zenith) // 2, :3], rel=0.05)
    assert down == pytest.approx(uniforms["ground_light"], rel=0.02)


@pytest.mark.parametrize("order", [1, -1])
def test_clear_layers_blend_from_back_to_front_in_any_order_of_the_file(seen, order):
    wall = (card(y=1), {"baseColorFactor": [0, 0, 1, 1], **UNLIT})
    near = (card(y=-1), glass((1, 0, 0), 0.25) | UNLIT)
    far = (card(), glass((0, 1, 0), 0.4) | UNLIT)
    hidden = (card(y=2), glass((1, 1, 1), 0.9) | UNLIT)
    light = seen("light", *[wall, near, far, hidden][::order])
    assert light[8, 8] == pytest.approx([0.25, 0.75 * 0.4, 0.75 * 0.6], abs=2e-3)


def test_transmission_lets_through_what_is_not_mirrored(seen):
    passing = {"KHR_materials_transmission": {"transmissionFactor": 1}}
    pane = (card(), {"roughnessFactor": 0, "extensions": passing})
    white, black = (
        seen("light", pane, (card(y=1), {"baseColorFactor": [*[grey] * 3, 1], **UNLIT}))
        for grey in (1, 0)
    )
    assert (white - black)[8, 8] == pytest.approx([0.96] * 3, abs=0.01)
    assert 0 < black.min() < black.max() < 0.1


def test_the_data_passes_see_through_a_masks_holes(seen):
    holes = picture([[(9, 9, 9, 90), (9, 9, 9, 60)]], nearest=True)
    mask = {"alphaMode": "MASK", "alphaCutoff": 0.3, "baseColorTexture": holes}
    depth = seen("depth", (card(), mask), (card(y=1), {}))
    assert depth[:, :8] == pytest.approx(5) and depth[:, 8:] == pytest.approx(6)


@pytest.mark.parametrize("scale", [[1, 1, 1], [-1, 1, 1]])
def test_a_back_shows_only_if_the_material_has_two_sides(seen, scale):
    turned = {"rotation": [0, 0, 180], "scale": scale}
    assert np.isfinite(seen("depth", (card(), {}), prop={"scale": scale})).all()
    assert np.isnan(seen("depth", (card(), {}), prop=turned)).all()
    assert seen("normal", (card(), {"doubleSided": True}), prop=turned)[8, 8, 1] == -1


def test_smooth_normals_stay_square_to_a_stretched_surface(seen):
    shape, stretch = (ball(subdivisions=3), {}), np.array([1, 2, 0.5])
    prop = {"scale": stretch.tolist(), "position": [0, 0, 0.5]}
    normal, point = (seen(name, shape, prop=prop) for name in ("normal", "position"))
    on = np.isfinite(normal[..., 0])
    gradient = (point[on] - (0, 0, 1)) / stretch**2
    expected = gradient / np.linalg.norm(gradient, axis=1, keepdims=True)
    assert on.sum() > 80 and normal[on] == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(
    ("prop", "signs"),
    [({}, (1, 1, 1)), ({"scale": [-1, 1, 1]}, (-1, 1, 1)), ({"rotation": [0, 0, 180]}, (1, 1, -1))],
)
def test_a_normal_maps_red_is_to_the_right_and_its_green_up(seen, prop, signs):
    """From behind the whole normal is reversed, and the card's right is the west."""
    bumps = {"normalTexture": picture((204, 166, 230), scale=0.5), "doubleSided": True}
    right, up, out = (np.array([204, 166, 230]) / 127.5 - 1) * (0.5, 0.5, 1)
    expected = np.array([right, -out, up]) * signs / np.linalg.norm([right, up, out])
    assert seen("normal", (card(), bumps), prop=prop)[8, 8] == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    ("wrap", "columns"),
    [(REPEAT, [0, 1, 0, 1] * 2), (CLAMP, [0, 0, 0, 1, 1, 1, 1, 1]), (MIRROR, [1, 0, 0, 1] * 2)],
)
def test_wrap_modes_on_the_second_set_with_a_transform(seen, wrap, columns):
    moved = {"KHR_texture_transform": {"offset": [-1, 0], "scale": [4, 1]}}
    texture = picture(QUARTERS, (wrap, REPEAT), nearest=True, texCoord=1, extensions=moved)
    shape = card(TEXCOORD_0=np.zeros((6, 2)), TEXCOORD_1=card()["TEXCOORD_0"])
    albedo = seen("albedo", (shape, {"baseColorTexture": texture}))
    assert np.array_equal(albedo[4::8, ::2], QUARTERS[:, columns])


def test_a_clamped_edge_takes_nothing_from_the_opposite_one(seen):
    albedo = seen("albedo", (card(), {"baseColorTexture": picture(QUARTERS, (CLAMP, CLAMP))}))
    assert np.array_equal(albedo[::15, ::15], QUARTERS)


def test_factor_picture_and_vertex_colour_multiply_and_the_hook_sees_them(seen, tmp_path):
    (tmp_path / "custom.glsl").write_text(
        "void custom_material(inout Material m) {"
        " if (m.part == PART_MODEL) m.albedo.b = m.albedo.r; }"
    )
    material = {"baseColorFactor": [0.5, 1, 1, 1], "baseColorTexture": picture((255, 128, 0))}
    shape = card(COLOR_0=[(0.5, 0.5, 1)] * 6)
    light = seen("light", (shape, material | UNLIT), shaders=tmp_path)
    assert light[8, 8] == pytest.approx([0.25, 0.5 * LINEAR_FROM_BYTE[128], 0.25], abs=2e-3)
