"""From a scene's `[[building]]` entry to its shell."""

import numpy as np

from viewer.arrays import TooLargeError
from viewer.buildings.box import box_shell
from viewer.buildings.measures import RoomSize
from viewer.buildings.shell import Shell
from viewer.errors import SettingError
from viewer.scene.schema import Building

DEFAULT_BOX = (20.0, 12.0, 18.0)
DEFAULT_GRID_BOX = (1.0, 1.0, 1.0)


def load_shell(
    building: Building,
    room_size: RoomSize | None,
    version: int = 1,
    origin: tuple[float, float] | None = None,
) -> Shell:
    """Apply `up` and `scale`, and fit rooms. The grid layout has no `room_size`, and no cells.

    `version` and `origin` are the scene's.
    """
    if building.file is None:
        size = building.box or (DEFAULT_BOX if room_size else DEFAULT_GRID_BOX)
        return box_shell(np.abs(np.multiply(size, building.scale, dtype=float)), room_size)
    from viewer.buildings.sources import file_shell  # a box should not wait for its libraries

    try:
        return file_shell(building.file, building, room_size, version, origin)
    except TooLargeError as error:
        raise SettingError(f"file: {building.file}: {error}") from None
