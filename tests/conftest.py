import os
from pathlib import Path

import pytest
from hypothesis import settings

# Mesa gives 4.5 when asked for 3.3, which would hide any use of a newer feature.
os.environ.setdefault("MESA_GL_VERSION_OVERRIDE", "3.3")
os.environ.setdefault("MESA_GLSL_VERSION_OVERRIDE", "330")
# These pictures are small, so llvmpipe spends far longer on optimising a shader than it saves.
os.environ.setdefault("GALLIVM_PERF", "nopt")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_data():
    """Other people's files, which are not part of the project."""
    if not (folder := os.environ.get("INTERIORS_TEST_DATA")):
        pytest.skip("no folder of third-party sample files; set INTERIORS_TEST_DATA")
    return Path(folder)
