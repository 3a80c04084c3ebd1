"""What concerns all of a scene's maps at once: whether they line up, and whom they credit."""

import logging

from viewer.cache import Cache
from viewer.errors import SettingError
from viewer.scene.schema import Scene
from viewer.world.placing import Placed

log = logging.getLogger(__name__)


def check_maps(scene: Scene, placed: list[Placed], cache: Cache) -> None:
    """Says what is amiss once, and not again at each reload."""
    anchors = tuple(each.shell.anchor for each in placed if each.shell.anchor is not None)
    if len(set(anchors)) > 1:
        cache.get(("maps apart", anchors), lambda: _warn_of_maps_apart(anchors))
    owed = owed_credit(placed)
    if scene.credit is True and not owed:
        raise SettingError('credit: no map says where its data is from; write the text in "quotes"')
    if scene.credit is None and owed:
        reminder = 'Pictures and exports of this map must say "%s"; `credit = true` does that'
        cache.get(("credit owed", owed), lambda: log.info(reminder, owed))


def _warn_of_maps_apart(anchors: tuple[tuple[float, float] | str, ...]) -> None:
    known = [each for each in anchors if not isinstance(each, str)]
    example = "{:.4f}, {:.4f}".format(*known[0]) if known else "longitude, latitude"
    log.warning(
        "%d maps do not share one place; to line them up, put `origin = [%s]` at the top of the "
        "scene",
        *(len(anchors), example),
    )


def owed_credit(placed: list[Placed]) -> str:
    """Each source that the maps are known to come from, once."""
    return ", ".join(dict.fromkeys(name for each in placed for name in each.shell.credits))
