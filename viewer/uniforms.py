"""What holds for users' uniforms, in the viewer and in every export."""

from typing import Any

import numpy as np

from viewer.errors import SettingError

TIME = "time"
"""A float that runs, in seconds from its declared value, unless the scene sets it."""

WHOLE_NUMBERS = {"int": range(-(2**31), 2**31), "uint": range(2**32)}


def check_value(name: str, value: Any, size: int, kind: str) -> None:
    """That a scene's value fits a uniform of `size` numbers. `kind` matters if it is an integer."""
    if np.shape(value) != ((size,) if size > 1 else ()):
        raise SettingError(f"uniforms.{name}: the shader takes {size} number(s)")
    whole = WHOLE_NUMBERS.get(kind)
    if whole and (value % 1 or int(value) not in whole):
        raise SettingError(
            f"uniforms.{name}: the shader takes a whole number from {whole[0]} to "
            f"{whole[-1]}, not {value:g}"
        )
