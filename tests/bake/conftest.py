import platform

import pytest

from tests.bake import models
from viewer.rooms.bake import bake_file
from viewer.rooms.roomfile import read_room

# Linux on arm64 has no embreex. macOS calls the same processor "arm64".
collect_ignore_glob = ["test_*.py"] if platform.machine() == "aarch64" else []


@pytest.fixture(scope="session")
def room_file(tmp_path_factory):
    """`models.generated_room`, baked. Its model lies beside it."""
    model = models.save(tmp_path_factory.mktemp("bake") / "study.glb", models.generated_room())
    bake_file(model, model.with_suffix(".room"), quality="draft", use="office")
    return model.with_suffix(".room")


@pytest.fixture(scope="session")
def room(room_file):
    return read_room(room_file)
