"""What a model's materials say of glass: that they let light through, or by their names."""

import re
import unicodedata

import numpy as np

from viewer.buildings.glass.surface import Surface

_GLASS = re.compile(
    r"glas(?!gow|ur)|glaz|window|\bpanes?\b|curtain ?wall"
    r"|fenster|fonster|vindu|scheibe|\braam|\bramen\b|venster|\blasi\b|ikkuna"
    r"|\bverres?\b|\bvitr|fenetre|vidri|\bvidro|cristal|ventana|janela|\bvetr|finestr"
    r"|\bokn[oa]\b|\bszk[lł]o|\bszyb|\bsklo|стекл|окно|окна|ガラス|窓|玻璃|窗|유리|창문"
)
_ROUND_GLASS = re.compile(
    r"frame|sill|trim|ledge|lintel|shutter|blind|mullion|handle|surround|fib(er|re)|wool"
    r"|rahmen|bank|laden|kozijn|cadre|chassis|volet|marco|telaio|рам|枠|框"
)
ROOFED = 0.3  # the share of all that faces the sky: a material on more is a massing model's colour


def says_glass(name: str) -> bool:
    """In any letter case, with or without accents, and however its words are joined."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W\d_]+", " ", unicodedata.normalize("NFC", name))
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", spaced.casefold()))
    words = unicodedata.normalize("NFC", bare)
    return bool(_GLASS.search(words)) and not _ROUND_GLASS.search(words)


def named_glass(surface: Surface, built: np.ndarray) -> np.ndarray:
    """Of each patch. `built` says which are on buildings."""
    patches = surface.patches
    named = np.array([says_glass(name) for name in surface.names])
    roofs = patches.area * (patches.normal[:, 2] > 0.9) * built
    own = np.bincount(patches.material, roofs, len(named))
    sides = np.bincount(patches.material, patches.area * built, len(named))
    massing = (own > ROOFED * roofs.sum()) | (own > 0.05 * sides) & _is_solid(surface, len(named))
    return (named & ~massing)[patches.material]


def clear_glass(surface: Surface) -> np.ndarray:
    """Of each patch. A model that is clear all over is a ghosted one."""
    share = np.bincount(surface.patch, surface.mesh.areas * surface.clear) / surface.patches.area
    return (share > 0.5) & ~surface.clear.all()


def _is_solid(surface: Surface, count: int) -> np.ndarray:
    """Of each material: its level tops are roofs, which skylights seldom are."""
    mesh = surface.mesh
    corner = np.zeros((2, len(mesh.vertices)), int) - 1
    for row, chosen in enumerate((mesh.normals[:, 2] > 0.9, np.abs(mesh.normals[:, 2]) < 0.3)):
        corner[row, mesh.corners[chosen]] = surface.material[chosen, None]
    return np.isin(np.arange(count), corner[0, corner[0] == corner[1]])
