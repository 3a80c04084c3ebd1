"""What a model's materials say of glass: that they let light through, or by their names."""

import re
import unicodedata

import numpy as np

from viewer.buildings.glass.surface import Surface
from viewer.buildings.plane import plan

_GLASS = re.compile(
    r"glas(?!gow|ur)|glaz|window|\bpanes?\b|curtain ?wall"
    r"|fenster|fonster|vindu|scheibe|\braam|\bramen\b|venster|\blasi\b|ikkuna"
    r"|\bverres?\b|\bvitr|fenetre|vidri|\bvidro|cristal|ventana|janela|\bvetr|finestr"
    r"|\bokn[oa]\b|\bszk[lł]o|\bszyb|\bsklo|стекл|окно|окна|ガラス|窓|玻璃|窗|유리|창문"
)
_ROUND_GLASS = re.compile(
    r"frame|sill|trim|ledge|lintel|shutter|blind|mullion|handle|surround|fib(er|re)|wool"
    r"|brick|\btiles?\b|terra ?cotta|spandrel|casing|gasket|grill"
    r"|rahmen|bank|laden|kozijn|cadre|chassis|volet|marco|telaio|рам|枠|框"
)
ALL_OVER = 0.99  # of a building's sides: what covers more is a massing model's colour


def says_glass(name: str) -> bool:
    """In any letter case, with or without accents, and however its words are joined."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W\d_]+", " ", unicodedata.normalize("NFC", name))
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", spaced.casefold()))
    words = unicodedata.normalize("NFC", bare)
    return bool(_GLASS.search(words)) and not _ROUND_GLASS.search(words)


def named_glass(surface: Surface, owner: np.ndarray) -> np.ndarray:
    """Of each patch. `owner` is its object."""
    named = np.array([says_glass(name) for name in surface.names])[surface.patches.material]
    return _but_all_over(surface, named, owner)


def clear_glass(surface: Surface, owner: np.ndarray) -> np.ndarray:
    share = np.bincount(surface.patch, surface.mesh.areas * surface.clear) / surface.patches.area
    return _but_all_over(surface, share > 0.5, owner)


def _but_all_over(surface: Surface, glass: np.ndarray, owner: np.ndarray) -> np.ndarray:
    side = surface.patches.area * np.abs(plan(surface.patches.normal))
    return glass & (np.bincount(owner, side * glass) <= ALL_OVER * np.bincount(owner, side))[owner]
