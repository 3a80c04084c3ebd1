"""How the names of map files end."""

from pathlib import Path

JSON = (".geojson", ".json", ".cityjson")
JSON_SEQUENCES = (".geojsonl", ".geojsons", ".geojsonseq", ".jsonl", ".ndjson")
OSM = (".osm", ".pbf", ".osm.gz", ".osm.bz2")
GIS = (".gpkg", ".shp", ".zip", ".fgb")
MAP_SUFFIXES = (*JSON, *JSON_SEQUENCES, *OSM, *GIS)


def suffix_of(path: Path) -> str:
    """In lower case, and of two parts where it takes two to name a map's format."""
    name = path.name.lower()
    return next((each for each in OSM if name.endswith(each)), path.suffix.lower())
