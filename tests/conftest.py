import pytest

from spacy_poshan.checking.checker import Checker


@pytest.fixture(scope="session")
def checker():
    return Checker.load()
