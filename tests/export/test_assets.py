import base64
import json

import numpy as np
import pytest

from viewer import images
from viewer.export.assets import DECODER, Bundle
from viewer.texels import Layers, LayerSet, Picture, Table

_DECODE = """async ([module, data, textures]) => {
  const { decodeTexture } = await import(URL.createObjectURL(
    new Blob([module], { type: "text/javascript" })));
  const bundle = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
  const decoded = {};
  for (const [name, texture] of Object.entries(JSON.parse(textures)))
    decoded[name] = (await decodeTexture(bundle, texture)).join();
  return decoded;
}"""


def ramps(side):
    across, up = np.meshgrid(*[np.linspace(0, 1, side)] * 2)
    return np.dstack([across, up, across * up, 1 - across])


@pytest.mark.engine
def test_a_browser_decodes_what_was_encoded(open_tab):
    words = np.random.default_rng(1).integers(2**32, size=(3, 8, 4), dtype=np.uint32)
    data, light = (ramps(16) - 0.5).astype(np.float32), (ramps(260) * (6, 1, 1, 1))
    colors = (ramps(96) * 255).astype(np.uint8)
    layers = {"colors": Layers((96, 96), 2, "bytes")}
    bundle = Bundle()
    textures = bundle.textures(
        {"words": Table(words), "data": Picture(data), "light": Picture(light)},
        [LayerSet(layers, lambda: iter([{"colors": [colors, colors[::-1]]}]))],
    )
    arguments = [DECODER.read_text(), base64.b64encode(bytes(bundle)).decode()]
    found = open_tab("about:blank").page.evaluate(_DECODE, [*arguments, json.dumps(textures)])
    decoded = {name: np.array(text.split(","), np.uint32) for name, text in found.items()}

    assert (decoded["words"] == words.ravel()).all()
    assert (decoded["data"] == data.astype(np.float16).view(np.uint16).ravel()).all()
    errors = abs(decoded["colors"].reshape(2, 96, 96, 4) - np.array([colors, colors[::-1]], int))
    assert errors[..., :3].mean() < 1 and not errors[..., 3].any()
    halves = decoded["light"].astype(np.uint16).view(np.float16).reshape(light.shape)
    shown = [images.srgb_from_linear(each / (6, 1, 1, 1)) for each in (halves, light)]
    assert abs(shown[0] - shown[1]).mean() < 1.5 / 255
