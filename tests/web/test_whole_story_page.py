"""Display text and notes, on the page and through the API."""

import csv

from playwright.sync_api import expect

WRONG = "The wall will protect 5,000 homes."


def test_display_text_is_checked_kept_and_downloaded_and_a_note_leads_to_its_place(page, story):
    page.fill("#headline", "City approves flood wall")
    page.fill("#body", story["body"] + " Work starts on Monday, 4 July 2023.")
    page.get_by_label("push").fill(WRONG)
    expect(page.locator(".card .display .badge")).to_have_text("Contradicted")
    page.locator(".card .notes a").first.click()
    expect(page.locator(".body mark.current")).to_have_text("Monday")
    page.reload()
    expect(page.get_by_label("push")).to_have_value(WRONG)
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    (row,) = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines(keepends=True))
    assert row["display.push"] == WRONG
    assert row["display"].startswith("contradicted push")
    assert row["inconsistencies"] == "date Monday: 4 July 2023 is a Tuesday"


def test_the_api_checks_the_whole_story_when_asked(tab, server, story):
    url, story["display"] = f"{server.rstrip('/')}/v1/check", {"push": WRONG}
    assert "display" not in tab.request.post(url, data=story).json()
    (piece,) = tab.request.post(f"{url}?whole_story=true", data=story).json()["display"]
    assert (piece["field"], piece["status"]) == ("push", "contradicted")
