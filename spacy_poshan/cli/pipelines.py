"""Installing spaCy's pipelines, which are not on PyPI."""

import importlib
import os
import subprocess
import sys
from importlib.util import find_spec

from ..english import ENGLISH
from ..errors import SetupError
from .messages import say

WITH_VECTORS = "en_core_web_md"


def ensure_pipeline(name: str = ENGLISH) -> None:
    """Install the pipeline into the running environment if it is missing, and say so."""
    if find_spec(name) is not None:
        return
    say(f"installing spaCy's pipeline {name} into {sys.prefix}")
    # Without pip, spaCy calls uv, which would take any .venv nearby.
    environment = os.environ | {"UV_PYTHON": sys.executable}
    command = [sys.executable, "-m", "spacy", "download", name]
    if subprocess.run(command, env=environment, capture_output=True, stdin=subprocess.DEVNULL).returncode:
        raise SetupError(f"could not install {name} from GitHub: `{' '.join(command)}` shows why")
    importlib.invalidate_caches()
