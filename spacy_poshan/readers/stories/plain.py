"""Plain text: the first line is the headline and the rest is the article."""

from ...types import Story
from ..source import Rows, Source
from .records import story_row


def read(source: Source) -> Rows:
    if text := source.document().strip():
        headline, _, body = text.partition("\n")
        yield story_row(Story(headline.strip(), body.strip(), source.name, source.name))
