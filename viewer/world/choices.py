"""Which style each building gets, what it is used for, and whether it has shops."""

from dataclasses import dataclass

import numpy as np

from viewer.buildings.shell import USES, Kind, Shell
from viewer.buildings.tagged.fronts import ENTRANCE
from viewer.world import townscape
from viewer.world.hashing import hash32
from viewer.world.styles import AUTO, HEIGHT_CLASSES

HOUSE_HEIGHT = 8.0  # metres; what is lower, or low with a pitched roof, gets no shop unasked
_MAPPED_SHOPS = 0.02  # for each building. A map that marks this many gets no others

# Among low, middling and tall buildings whose file does not say:
_OFFICE_SHARE, _SHOP_SHARE = np.array([0.08, 0.35, 0.7]), np.array([0.3, 0.8, 1.0])


@dataclass(frozen=True)
class Wishes:
    """What a material says about these choices."""

    seed: int
    use: str | None
    shops: bool | None
    auto: bool  # its facade is chosen for each building


@dataclass(frozen=True)
class Choices:
    """One value for each building of a shell."""

    seed: np.ndarray
    style: np.ndarray  # among the material's own styles
    offices: np.ndarray
    shops: np.ndarray


def choose(shell: Shell, wishes: Wishes, entry: int, *, on_street: bool) -> Choices:
    """The parts of a building share their style and use. `entry` counts the scene's buildings."""
    buildings, faces = shell.buildings, shell.faces
    seed = hash32(entry, wishes.seed)
    _, family = np.unique(buildings["family"], return_inverse=True)
    tallest = np.zeros(len(buildings))
    np.maximum.at(tallest, family, buildings["height"])
    size = np.searchsorted(HEIGHT_CLASSES, tallest[family])
    dice = [hash32(3 * family + die, ~seed) / 2**32 for die in range(3)]

    odds = np.cumsum([weights for _, weights in AUTO], axis=0)
    style = (dice[0] * odds[-1, size] >= odds[:, size]).sum(axis=0) * wishes.auto
    if shell.looks is not None and wishes.auto:
        style = townscape.facades(shell, shell.looks, size, seed)

    stated = {use: buildings["use"] == USES.index(use) for use in USES}
    offices = stated["office"] | (~stated["home"] & (dice[1] < _OFFICE_SHARE[size]))
    offices = offices if wishes.use is None else np.full_like(offices, wishes.use == "office")
    pitched = (faces["kind"] == Kind.ROOF) & (faces["normal"][:, 2] < 0.95)
    house = (np.bincount(faces["building"], pitched, len(buildings)) > 0) & (size == 0)
    house |= tallest[family] < HOUSE_HEIGHT
    shop_share = _SHOP_SHARE[size] * np.where(stated["home"], 0.5, 1) * ~house
    usual = stated["shop"] | ((dice[2] < shop_share) & (not _maps_its_shops(shell)))
    shops = usual if wishes.auto and wishes.shops is None else wishes.shops is not False
    shops = shops & ~buildings["raised"] & on_street
    return Choices(hash32(np.arange(len(buildings)), seed), style, offices, shops)


def _maps_its_shops(shell: Shell) -> bool:
    shops = set(shell.fronts.tenant[shell.fronts.trade != ENTRANCE]) if shell.fronts else ()
    return len(shops) > _MAPPED_SHOPS * len(shell.buildings)
