"""`poshan setup`."""

from typing import Annotated

import typer

from ...errors import SetupError
from .. import options
from ..messages import say
from ..pipelines import ensure_pipeline


def setup(
    model: options.Model = None,
    tagger: Annotated[
        bool, typer.Option(help="Also install spaCy's English pipeline, which cardinal_patterns needs.")
    ] = True,
) -> None:
    """Fetch and compile the models of check, rank and serve, so that later runs start fast and offline."""
    from hf_poshan.runtime.inventory import compile_whole, fetch_whole
    from hf_poshan.runtime.pretrained import MINILM, MINILM_SHA256, fetch_encoder

    if model in (None, "default", "accurate"):
        say("this model takes 1.3 GB of downloads, and 2.3 GB of memory to compile")
        say("--model base takes 460 MB of downloads and is faster, but catches less")
    fetch_whole(model)
    fetch_encoder(MINILM, MINILM_SHA256)
    compile_whole(model)
    if tagger:
        try:
            ensure_pipeline()
        except SetupError as error:
            say(f"{error}. check, rank and serve work without it")
