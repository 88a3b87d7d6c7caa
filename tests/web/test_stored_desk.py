"""A desk that commit 4b67367 left in the browser, and its downloads, open whole."""

import tarfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

RESTORE = """async (records) => {
    const opening = indexedDB.open("poshan", 1);
    opening.onupgradeneeded = () => {
        const desk = opening.result.createObjectStore("desk");
        for (const record of JSON.parse(records)) desk.put(record, record.slice(0, 2));
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
    opening.result.close();
}"""


def stored(name):
    with tarfile.open(Path(__file__).parents[1] / "compatibility" / "v2.tar.xz") as archive:
        return archive.extractfile(f"./{name}").read()


def expect_the_editors_work(page):
    expect(page.locator(".row")).to_have_count(3)
    expect(page.locator(".row", has_text="Edda Quil")).to_contain_text("Dismissed")
    page.locator(".row", has_text="Halden mill will cut 150 jobs").click()
    page.get_by_role("button", name="Restore original").click()
    expect(page.locator(".card .headline")).to_have_text("Halden mill to cut 900 jobs")
    expect(page.locator(".card .body")).to_contain_text("She blamed timber prices.")


def test_a_stored_desk_keeps_its_stories_decisions_and_rankings(tab, server):
    tab.goto(f"{server.rstrip('/')}/health")
    tab.evaluate(RESTORE, stored("desk.json").decode())
    tab.goto(server)
    expect_the_editors_work(tab)
    tab.get_by_role("tab", name="Rank claims").click()
    expect(tab.locator(".claim").first).to_contain_text("Fares rose by 12 percent.")


@pytest.mark.parametrize("name", ["desk.csv", "desk.xlsx"])
def test_a_stored_download_brings_its_decisions_back(page, tmp_path, name):
    (tmp_path / name).write_bytes(stored(name))
    page.locator("#check [type=file]").set_input_files(tmp_path / name)
    expect_the_editors_work(page)
