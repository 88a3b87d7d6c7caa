"""Fetching the public corpora into the folder that `corpora` reads. No file is ever left half written."""

import csv
import hashlib
import json
import shutil
import tarfile
import tempfile
import zlib
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from urllib.request import urlopen

from tqdm import tqdm

from hf_poshan.runtime.atomic import whole_file

from ...errors import InputError, SetupError
from .download_manifest import MANIFEST, Manifest, rebuild_allsides, rebuild_numhg
from .download_sources import UPSTREAM, Upstream

_PATIENCE = 30  # seconds of silence from a server
#: The file or folder that shows a corpus to be whole, since it is written last.
_LAST = {
    "numhg": "numhg/train.csv",
    "allsides": "allsides/Article-Bias-Prediction.tar.gz",
    "fnc1": "fnc1/competition_test_stances.csv",
    "clef2019": "clef2019/train",
    "claimbuster": "claimbuster/groundtruth.csv",
}


def is_present(name: str, data: Path) -> bool:
    return (data / _LAST[name]).exists()


def fetch_corpus(name: str, data: Path, mirror: str | None = None, manifest: Path = MANIFEST) -> None:
    """`mirror` serves each upstream address under its host's name. `manifest` says which articles to keep."""
    folder = data / name
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".poshan-") as scratch:
        files = (
            _fetch(
                source,
                mirror,
                data / source.asset,
                Path(scratch, f"{place}-{PurePosixPath(source.url).name}"),
            )
            for place, source in enumerate(UPSTREAM[name])
        )
        made = Path(scratch, "made")
        made.mkdir()
        try:
            if name == "numhg":
                rebuild_numhg(files, Manifest.read(manifest), made)
            elif name == "allsides":
                rebuild_allsides(next(files), Manifest.read(manifest), made / PurePosixPath(_LAST[name]).name)
            elif name == "clef2019":
                _unpack_clef(next(files), made / "train")
            else:
                for file in files:
                    file.rename(made / file.name.partition("-")[2])
        except InputError:
            raise
        except (tarfile.TarError, zlib.error, csv.Error, EOFError, ValueError, KeyError) as error:
            raise SetupError(
                f"{name} did not arrive as it is published ({error}): nothing was kept"
            ) from error
        for path in sorted(made.iterdir(), key=lambda path: folder / path.name == data / _LAST[name]):
            path.replace(folder / path.name)


def write_receipt(path: Path, corpus: str, source: Path) -> None:
    """Name the corpus that is ready, with a hash of its files: a later step reruns when either changes."""
    digest = hashlib.sha256()
    for file in sorted(source.rglob("*")) if source.is_dir() else [source]:
        if file.is_file():
            with file.open("rb") as stream:
                digest.update(hashlib.file_digest(stream, "sha256").digest())
    with whole_file(path) as draft:
        draft.write_text(json.dumps({"corpus": corpus, "sha256": digest.hexdigest()}) + "\n")


def read_receipt(path: Path) -> str:
    try:
        return str(json.loads(path.read_bytes())["corpus"])
    except (OSError, ValueError, KeyError, TypeError):
        raise InputError(f"{path} is not a receipt: write it with `poshan download --receipt`") from None


def _fetch(source: Upstream, mirror: str | None, asset: Path, path: Path) -> Path:
    """Fill `path` from `asset`, if `spacy project assets` has fetched it, or else from the network."""
    if asset.is_file():
        shutil.copyfile(asset, path)
    else:
        _download(source.url if mirror is None else f"{mirror.rstrip('/')}/{source.place}", path)
    with path.open("rb") as file:
        found = hashlib.file_digest(file, "sha256").hexdigest()
    if source.sha256 not in (None, found):
        raise SetupError(
            f"{asset if asset.is_file() else source.url} is not the pinned file: "
            f"its SHA-256 begins {found[:12]}, not {str(source.sha256)[:12]}"
        )
    return path


def _download(url: str, path: Path) -> None:
    try:
        with urlopen(url, timeout=_PATIENCE) as response, path.open("wb") as file:
            size = int(response.headers.get("Content-Length", 0)) or None
            with tqdm(desc=url[-40:], total=size, unit="B", unit_scale=True, mininterval=1) as bar:
                while chunk := response.read(1 << 16):
                    bar.update(file.write(chunk))
            if size and file.tell() != size:
                raise OSError(f"it ended after {file.tell():,} of {size:,} bytes")
    except (OSError, HTTPException, ValueError) as error:
        raise SetupError(f"could not download {url} ({getattr(error, 'reason', error)})") from error


def _unpack_clef(archive: Path, folder: Path) -> None:
    folder.mkdir()
    with tarfile.open(archive) as members:
        for member in members:
            name = PurePosixPath(member.name)
            if (
                name.match("*/data/training/*.tsv")
                and member.isfile()
                and (file := members.extractfile(member))
            ):
                (folder / name.name).write_bytes(file.read())
    if not any(folder.iterdir()):
        raise ValueError("it has no data/training/*.tsv")
