"""What the command says on standard error."""

import logging
import sys


def say(message: object) -> None:
    """One line, above any progress bar. Messages quote users' text, so control characters are escaped."""
    from tqdm import tqdm

    from ..io.terminal import printable

    tqdm.write(f"poshan: {printable(message)}", file=sys.stderr)


class Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())
