"""What every table of a scene file has in common."""

from typing import Any

from pydantic import (
    BaseModel,
    ConfigDict,
    model_validator,
)

from viewer.errors import suggestion
from viewer.scene.values import (
    key_name,
)


class Table(BaseModel):
    """A TOML table. Its keys are read in any letter case, and an unknown one is an error."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True
    )

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            return table
        known = {}
        for typed, value in table.items():
            key = key_name(typed)
            if key not in cls.model_fields:
                raise ValueError(f'unknown key "{typed}"; {cls._advice(key)}')
            if key in known:
                raise ValueError(f'"{key}" is given twice; remove one')
            known[key] = value
        return known

    @classmethod
    def _advice(cls, key: str) -> str:
        """TOML gives a key to the heading above it, so a known key is often just misplaced."""
        from viewer.scene.schema import HEADINGS  # which lists this class's own heirs

        homes = [heading for heading, table in HEADINGS.items() if key in table.model_fields]
        hint = suggestion(key, cls.model_fields)
        if not homes:
            return hint
        home = f"it goes under {' or '.join(homes)}" if all(homes) else "it goes above any [table]"
        return f"{home}, or {hint}" if hint.startswith("did") else home
