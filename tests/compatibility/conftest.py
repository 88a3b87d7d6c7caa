import tarfile
from functools import cache
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def unpacked(tmp_path_factory):
    @cache
    def unpack(name):
        folder = tmp_path_factory.mktemp(name)
        with tarfile.open(Path(__file__).with_name(f"{name}.tar.xz")) as archive:
            archive.extractall(folder, filter="data")
        return folder

    return unpack


@pytest.fixture
def v1(unpacked, monkeypatch):
    """What the first release wrote, as the working directory: its models name their encoder from there."""
    monkeypatch.chdir(unpacked("v1"))


@pytest.fixture
def v2(unpacked, monkeypatch):
    """The same for what commit 4b67367 wrote."""
    monkeypatch.chdir(unpacked("v2"))
