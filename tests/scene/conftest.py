import pytest

from viewer import InputError, load_scene


@pytest.fixture
def load(tmp_path):
    """Opens text or bytes as the file scene.toml."""

    def load(content, settings=None):
        path = tmp_path / "scene.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_scene(path, settings)

    return load


@pytest.fixture
def refusal(load):
    """The message with which a scene is refused."""

    def refusal(content, settings=None):
        with pytest.raises(InputError) as caught:
            load(content, settings)
        return str(caught.value)

    return refusal
