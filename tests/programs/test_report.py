"""The HTML report, in Chromium."""

import shutil

import pytest
from playwright.sync_api import sync_playwright
from support import HOSTILE, run


@pytest.fixture
def report(tmp_path):
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium") or "chromium", args=flags).new_page(
            offline=True
        )
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.startswith("file:") or faults.append(request.url))

        def show(*arguments):
            run("extract", *arguments, "--format", "html", "-o", tmp_path / "report.html")
            page.goto((tmp_path / "report.html").as_uri())
            return page

        yield show
        assert faults == []


def test_a_clicked_edge_lights_its_evidence_and_shows_its_erratum(report):
    page = report(4271)
    assert page.locator(".grid").is_visible()
    page.select_option("#state", "Established")
    page.fill("#event", "holdtimer_expires")
    page.locator("#list tbody tr", has_text="HoldTimer_Expires").filter(has_not_text="IdleHold").click()
    assert page.locator("#text mark.target").inner_text().endswith("Idle")
    assert page.locator("#detail ins").count() > 0 and "applied: erratum 2838" in page.inner_text(".ledger")
    assert page.locator("#detail a").first.get_attribute("href").endswith("rfc4271#section-8.2.2")


def test_filters_views_and_keys(report):
    page = report("example")
    assert "But the text also says" in page.inner_text("#detail")
    page.select_option("#verdict", "unknown")
    assert page.locator("#list tbody tr").count() == 3
    page.keyboard.press("Escape")
    before = page.inner_text("#detail h2")
    page.keyboard.press("j")
    assert page.inner_text("#detail h2") != before
    page.locator(".arrow.refuted").dispatch_event("click")
    assert "refuted" in page.inner_text("#detail h2")
    page.click("[data-view=findings]")
    assert "conflict" in page.inner_text("#view")


def test_hostile_text_stays_text(report):
    page = report(HOSTILE)
    assert "<img src=x>" in page.inner_text("#list") and page.locator("img").count() == 0


def test_a_document_without_a_machine_says_so(report):
    assert "No state machine" in report(5321).inner_text("#view")
