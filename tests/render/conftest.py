import pytest

from viewer.camera import resolve
from viewer.render.renderer import Renderer
from viewer.scene.schema import Scene


@pytest.fixture(scope="package")
def renderer():
    with Renderer.headless() as renderer:
        yield renderer


@pytest.fixture(scope="package")
def show(renderer):
    """Renders a scene given as a dictionary, and returns one array for each pass named."""

    def show(document, *passes, size=(160, 120), samples=1):
        scene = Scene.model_validate(document)
        renderer.load(scene)
        view = resolve(scene.camera, renderer.bounds, size[0] / size[1])
        arrays = [renderer.read(view, size, name, samples) for name in passes]
        return arrays[0] if len(arrays) == 1 else arrays

    show.renderer = renderer
    return show
