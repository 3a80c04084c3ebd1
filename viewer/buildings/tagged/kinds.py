"""What the kind of a building says of its form."""

from enum import IntEnum

import numpy as np

from viewer.buildings.tagged.columns import TagColumns, by_word


class Sort(IntEnum):
    OTHER = 0
    UNKNOWN = 1  # tagged as a building, and no more
    BLOCK = 2  # of flats, offices or classrooms
    HOUSE = 3
    CHURCH = 4  # this and the rest have no rooms
    BARN = 5
    OUTBUILDING = 6
    PLANT = 7  # tanks, silos and the like
    MONUMENT = 8
    TEMPLE = 9  # any other place of worship


_SORTS = by_word(
    {
        Sort.UNKNOWN: "yes true residential",
        Sort.BLOCK: "apartments block dormitory hotel public civic government school university",
        Sort.HOUSE: "house detached semidetached_house semi terrace bungalow cabin farm villa "
        "dwelling_house allotment_house",
        Sort.CHURCH: "church chapel cathedral",
        Sort.BARN: "barn stable cowshed sty farm_auxiliary boathouse greenhouse glasshouse",
        Sort.OUTBUILDING: "garage garages carport shed roof canopy shelter service utility toilets "
        "container transformer_tower bunker hangar parking bridge grandstand",
        Sort.PLANT: "silo storage_tank tank slurry_tank digester gasometer water_tower chimney "
        "cooling_tower communications_tower mast",
        Sort.MONUMENT: "shrine minaret spire lighthouse windmill monument triumphal_arch ruins "
        "column wall steps",
        Sort.TEMPLE: "mosque synagogue temple bell_tower steeple dome",
    }
)
_FUNCTIONS = {
    word: sort for word, sort in _SORTS.items() if sort >= Sort.CHURCH and word != "service"
}
"""Of CityGML's `function` and `usage`, where "service" is as often a trade."""
_FUNCTIONS |= by_word(  # Germany's surveys use the codes of ALKIS
    {
        Sort.CHURCH: "31001_3041 31001_3043",
        Sort.OUTBUILDING: "31001_2461 31001_2462 31001_2463 31001_2523 51009_1610",
        Sort.PLANT: "31001_2513",
        Sort.TEMPLE: "31001_3042 31001_3046 31001_3047",
    }
)
_MEANS_NO_ROOMS = {
    **dict.fromkeys(["function", "usage"], _FUNCTIONS),
    "man_made": {word: sort for word, sort in _SORTS.items() if sort >= Sort.PLANT},
    "amenity": {"place_of_worship": Sort.TEMPLE, "toilets": Sort.OUTBUILDING},
    "historic": {"tomb": Sort.MONUMENT},
    "tower:type": {"bell_tower": Sort.TEMPLE, "minaret": Sort.MONUMENT, "cooling": Sort.PLANT},
    "power": {"substation": Sort.OUTBUILDING},
}


def sorts(tags: TagColumns) -> np.ndarray:
    """Of each feature."""
    sort = tags.coded(("building", "building:part", "class"), _SORTS)
    for key, codes in _MEANS_NO_ROOMS.items():
        said = tags.coded((key,), codes)
        sort = np.where((said > 0) & (sort <= Sort.UNKNOWN), said, sort)
    return sort
