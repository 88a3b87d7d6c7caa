"""What goes into a check, and the limits on it."""

from dataclasses import dataclass

from ..errors import InputError
from .verdict import RecordId

MAX_HEADLINE = 1_000
MAX_BODY = 1_000_000


@dataclass(frozen=True)
class Story:
    """A headline and its article. `place` says where they came from, as in "news.jsonl, line 3"."""

    headline: str
    body: str
    id: RecordId = None
    place: str = ""

    def validate(self) -> None:
        """Raise an `InputError` naming the cause and the place unless this story can be checked."""
        prefix = f"{self.place}: " if self.place else ""
        for name, text, limit in (("headline", self.headline, MAX_HEADLINE), ("body", self.body, MAX_BODY)):
            if not isinstance(text, str):
                raise InputError(f"{prefix}the {name} must be text, not {type(text).__name__}")
            if len(text) > limit:
                raise InputError(f"{prefix}the {name} has {len(text):,} characters; the limit is {limit:,}")
            if not text.strip():
                raise InputError(f"{prefix}the {name} is empty")
            try:
                text.encode()
            except UnicodeEncodeError as error:
                raise InputError(
                    f"{prefix}the {name} holds a broken character at position {error.start}"
                ) from None


@dataclass(frozen=True)
class Failure:
    """A record that could not be read or checked; it takes that record's place in the results."""

    id: RecordId
    error: str

    def to_dict(self) -> dict[str, RecordId]:
        return {"id": self.id, "error": self.error}


def valid_threshold(threshold: float) -> float:
    if not 0 <= threshold <= 1:
        raise InputError(f"the threshold is a probability from 0 to 1, such as 0.5, not {threshold}")
    return threshold
