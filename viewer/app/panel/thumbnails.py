"""Small pictures of rooms. A thread draws them, as thirty would stop the window for seconds."""

import contextlib
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from viewer.app.screen import Screen
from viewer.errors import InputError
from viewer.rooms.load import load_rooms
from viewer.rooms.thumbnail import thumbnail
from viewer.scene.schema import RoomSource

SIZE = (144, 108)


class Thumbnails:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._pool = ThreadPoolExecutor(1)
        self._drawing: dict[RoomSource, Future[np.ndarray]] = {}
        self._textures: dict[RoomSource, int] = {}

    def texture(self, source: RoomSource) -> int | None:
        """Dear ImGui's number for the picture, or None until `collect` has it."""
        if source not in self._textures and source not in self._drawing:
            self._drawing[source] = self._pool.submit(_draw, source)
        return self._textures.get(source)

    def collect(self) -> bool:
        """Upload those that are finished. True if there were any."""
        done = [source for source, job in self._drawing.items() if job.done()]
        for source in done:
            self._textures[source] = self._screen.add_image(self._drawing.pop(source).result())
        return bool(done)

    def release(self) -> None:
        self._pool.shutdown(cancel_futures=True)


def _draw(source: RoomSource) -> np.ndarray:
    with contextlib.suppress(InputError):  # choosing the room says what is wrong with it
        return thumbnail(load_rooms(source)[0], SIZE)
    return np.zeros((1, 1, 3), np.uint8)
