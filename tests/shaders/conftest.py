import pytest


@pytest.fixture
def write(tmp_path):
    """Writes a file of the shader folder, which is tmp_path, exactly as given."""

    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    return write
