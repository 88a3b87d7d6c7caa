"""`poshan serve`."""

import sys
from typing import Annotated

import typer

from ...errors import require_extra
from .. import options


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on. There is no login.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(help="0 takes any free port.", min=0, max=65535)] = 8000,
    model: options.Model = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(help="Answer under this name too, such as a proxy's. Repeatable.", metavar="NAME"),
    ] = None,
) -> None:
    """Run a local page and a JSON API that check headlines and rank claims."""
    require_extra("web", "fastapi", "uvicorn")
    from ...web.app import create_app
    from ...web.guard import is_loopback
    from ...web.models import Models
    from ...web.server import address, listen, run
    from ...web.turns import Turns

    with listen(host, port) as listener:
        from ...checking.checker import Checker
        from ...checkworthy.ranker import Ranker

        hosts = [host, *(allow_host or ())] if allow_host or is_loopback(listener.getsockname()[0]) else None
        turns = Turns()
        app = create_app(Models(Checker.load(model), Ranker.load(), model or "default"), turns, hosts)
        print(f"POSHAN is at {address(listener)} (Ctrl-C stops it)", file=sys.stderr)
        run(app, turns, listener)
