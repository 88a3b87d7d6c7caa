"""Reading a TOML config into a dataclass of tables, checked by pydantic against the annotations."""

import json
import tomllib
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from ..errors import InputError

Config = TypeVar("Config")


def read_config(kind: type[Config], path: Path | None) -> Config:
    """What the file leaves out keeps its value in `kind()`."""
    config: Any = kind()
    if path is None:
        return config
    try:
        given = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        tables = asdict(config)
        for name, table in given.items():
            tables[name] = tables[name] | table if name in tables and isinstance(table, dict) else table
        # Strict mode builds a dataclass from JSON only.
        TypeAdapter(kind).validate_json(json.dumps(tables, default=str), strict=True, extra="forbid")
    except ValidationError as error:
        raise InputError(f"{path}: {_describe(error.errors()[0], asdict(config))}") from error
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', error)}") from error
    return replace(config, **{name: _like(getattr(config, name), tables[name]) for name in given})


def _like(default: Any, value: Any) -> Any:
    return type(default)(**value) if isinstance(value, dict) else value


def _describe(error: Any, defaults: dict[str, Any]) -> str:
    place = error["loc"]
    if error["type"] == "unexpected_keyword_argument":
        known = defaults[place[0]] if place[1:] else defaults
        return f"there is no setting {place[-1]!r} here: choose from {', '.join(known)}"
    if error["type"] == "value_error":
        return str(error["ctx"]["error"])
    return f"{'.'.join(map(str, place))} cannot be {error['input']!r}. {error['msg']}"
