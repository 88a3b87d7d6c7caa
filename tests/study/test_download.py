import csv
import gzip
import hashlib
import io
import json
import shutil
import tarfile
from pathlib import Path

import pytest
from weasel.cli.assets import project_assets

from spacy_poshan.training.data.corpora import read_allsides, read_numhg
from spacy_poshan.training.data.download_manifest import MANIFEST, Manifest, article_key, story_key
from spacy_poshan.training.data.download_sources import UPSTREAM, Upstream

SHARED = Path(__file__).parents[3] / "shared"


def numhg_csv(stories):
    text = io.StringIO()
    stamped = ([f"(May 4, 2015  9:10 AM CDT) {story['body']}", story["headline"]] for story in stories)
    csv.writer(text).writerows([["text", "summary"], *stamped])
    return text.getvalue().encode()


def archive(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            tar.addfile(member, io.BytesIO(text.encode()))
    return packed.getvalue()


def files_in(folder):
    return sorted(path.name for path in folder.rglob("*") if path.is_file())


@pytest.fixture
def manifest(tmp_path, stories):
    """Keeps stories 30 to 2, in that order, and changes the "12" of story 0 to "90"."""
    keys = [story_key(story["headline"], story["body"]) for story in stories]
    start = stories[0]["headline"].index("12")
    path = tmp_path / "manifest.json"
    swaps = [[keys[0], start, start + 2, "90", "other"]]
    kept, published = keys[30:1:-1], [article_key(stories[0]["headline"])]
    path.write_text(json.dumps({"numhg": kept, "allsides": kept, "swaps": swaps, "published": published}))
    return path


def test_numhg_is_cut_to_the_manifest_and_the_benchmark_rebuilt(poshan, mirror, manifest, stories, tmp_path):
    mirror(UPSTREAM["numhg"][0].url, numhg_csv(stories[10:]))
    mirror(UPSTREAM["numhg"][1].url, numhg_csv(stories[:15]))
    poshan("download", "numhg", "--data", tmp_path / "data", "--manifest", manifest)
    assert [news.headline for news in read_numhg(tmp_path / "data")] == [
        s["headline"] for s in stories[30:1:-1]
    ]
    rows = list(map(json.loads, (tmp_path / "data/numhg/numswap-test.jsonl").read_text().splitlines()))
    assert [(row["headline"], row["body"], row["label"]) for row in rows] == [
        (stories[0]["headline"], stories[0]["body"], "congruent"),
        ("Port Ansel council approves $90 million for new ferry", stories[0]["body"], "incongruent"),
    ]


def test_allsides_is_cut_to_the_manifest(poshan, mirror, manifest, stories, tmp_path):
    items = {
        f"repo/data/jsons/{s['id']}.json": json.dumps(
            {"title": s["headline"], "content_original": s["body"], "topic": "towns", "date": ""}
        )
        for s in stories
    }
    mirror(UPSTREAM["allsides"][0].url, archive({"repo/README.md": "Read me", **items}))
    poshan("download", "allsides", "--data", tmp_path / "data", "--manifest", manifest)
    assert [news.body for news in read_allsides(tmp_path / "data")] == [s["body"] for s in stories[30:1:-1]]
    published = json.loads((tmp_path / "data" / "allsides" / "published-dev.jsonl").read_text())
    assert (published["headline"], published["label"]) == (stories[0]["headline"], "congruent")


def test_debates_land_where_the_ranker_reads_them(poshan, mirror, tmp_path):
    mirror(UPSTREAM["clef2019"][0].url, archive({"r/data/training/a.tsv": "1", "r/data/test/b.tsv": "2"}))
    for source in UPSTREAM["claimbuster"]:
        mirror(source.url, b"Text\n")
    poshan("download", "clef2019", "claimbuster", "--data", tmp_path / "data")
    assert files_in(tmp_path / "data/clef2019/train") == ["a.tsv"]
    assert files_in(tmp_path / "data/claimbuster") == ["crowdsourced.csv", "groundtruth.csv"]


def test_a_checksum_decides_whether_files_are_kept(poshan, mirror, tmp_path, monkeypatch):
    for source in UPSTREAM["fnc1"]:
        mirror(source.url, b"other")
    assert "not the pinned file" in poshan("download", "fnc1", "--data", tmp_path / "data", status=2).stderr
    assert files_in(tmp_path / "data") == []
    sha256 = hashlib.sha256(b"other").hexdigest()
    monkeypatch.setitem(UPSTREAM, "fnc1", [Upstream(source.url, sha256) for source in UPSTREAM["fnc1"]])
    poshan("download", "fnc1", "--data", tmp_path / "data")
    assert (tmp_path / "data/fnc1/train_stances.csv").read_bytes() == b"other"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"text,summary\nCUT", "ended after"),
        (b"<html>\nHello", "did not arrive"),
        (b"text,summary\n", "lacks 30"),
    ],
)
def test_a_bad_download_leaves_nothing(poshan, mirror, manifest, tmp_path, content, cause):
    for source in UPSTREAM["numhg"]:
        mirror(source.url, content)
    result = poshan("download", "numhg", "--data", tmp_path / "data", "--manifest", manifest, status=2)
    assert cause in result.stderr.splitlines()[-1]
    assert files_in(tmp_path / "data") == []


def test_the_sample_stands_in_only_until_numhg_arrives(poshan, mirror, manifest, stories, tmp_path):
    receipt = tmp_path / "receipt.json"
    command = ("download", "numhg", "--data", tmp_path / "data", "--manifest", manifest, "--receipt", receipt)
    assert "POSHAN_DATA" in poshan(*command).stderr
    assert json.loads(receipt.read_text())["corpus"] == "sample"
    mirror(UPSTREAM["numhg"][0].url, numhg_csv(stories))
    poshan(*command)
    assert json.loads(receipt.read_text())["corpus"] == "numhg"
    poshan("download", "allsides", "--data", tmp_path / "data", "--receipt", receipt, status=2)


def test_the_projects_assets_spare_the_download(poshan, manifest, stories, tmp_path, monkeypatch):
    pinned = {source.url: source for sources in UPSTREAM.values() for source in sources}

    def fetch(url, dest, **_):
        assert dest == tmp_path / "data" / pinned[url].asset
        dest.write_bytes(numhg_csv(stories))

    shutil.copy(Path(__file__).parents[2] / "project.yml", tmp_path)
    monkeypatch.setattr("weasel.cli.assets.download_file", fetch)
    project_assets(tmp_path, extra=True)
    poshan("download", "numhg", "--data", tmp_path / "data", "--manifest", manifest)
    assert len(list(read_numhg(tmp_path / "data"))) == 29
    assert (
        "not the pinned file"
        in poshan("download", "fnc1-agree", "--data", tmp_path / "data", status=2).stderr
    )


def test_poshan_data_is_used_and_never_written_to(poshan, stories, tmp_path, monkeypatch):
    (tmp_path / "numhg").mkdir()
    (tmp_path / "numhg/train.csv").write_bytes(numhg_csv(stories))
    monkeypatch.setenv("POSHAN_DATA", str(tmp_path))
    poshan("download", "numhg")
    assert "lacks fnc1" in poshan("download", "fnc1", status=2).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["numhg"]


def test_our_manifest_keeps_benchmark_articles_out_of_training():
    manifest = Manifest.read(MANIFEST)
    assert (len(manifest.numhg), len(manifest.allsides), len(manifest.swaps)) == (8906, 10967, 486)
    assert not {swap[0] for swap in manifest.swaps} & set(manifest.numhg)


@pytest.mark.skipif(not (SHARED / "benchmarks").is_dir(), reason="needs the corpora")
def test_our_manifest_rebuilds_numswap_test(poshan, mirror, tmp_path):
    with gzip.open(SHARED / "benchmarks/numswap-test.jsonl.gz") as file:
        rows = list(map(json.loads, file))
    mirror(UPSTREAM["numhg"][0].url, (SHARED / "data/numhg/train.csv").read_bytes())
    mirror(UPSTREAM["numhg"][1].url, numhg_csv(row for row in rows if row["label"] == "congruent"))
    poshan("download", "numhg", "--data", tmp_path / "data")
    assert list(read_numhg(tmp_path / "data")) == list(read_numhg(SHARED / "data"))
    rebuilt = map(json.loads, (tmp_path / "data/numhg/numswap-test.jsonl").read_bytes().splitlines())
    keys = ("headline", "body", "label", "edit")
    assert sorted([row[key] for key in keys] for row in rebuilt) == sorted(
        [row[key] for key in keys] for row in rows
    )
