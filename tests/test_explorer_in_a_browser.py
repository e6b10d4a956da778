"""The explorer as a reader meets it, in Chromium."""

from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import wordstats
from tests import needs
from tests.helpers import counted, write
from tests.test_documents import zipped
from wordstats.explorer.server import Explorer, listen
from wordstats.explorer.shelf import Shelf

pytestmark = pytest.mark.xdist_group("explorer")
expect.set_options(timeout=90_000)


@pytest.fixture(scope="module")
def browser():
    program = needs.chromium()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="module")
def url(speeches):
    with speeches.explore(0, browser=False) as explorer:
        yield explorer.url


@pytest.fixture
def page(browser):
    page, faults = browser.new_page(viewport={"width": 768, "height": 1024}), []
    page.set_default_timeout(90_000)
    page.on("pageerror", faults.append)
    page.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
    page.on("request", lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url))
    yield page
    page.close()
    assert not faults


def test_from_a_search_to_the_document_and_back_by_keyboard(page, url):
    page.goto(f"{url}word")
    for _ in ("skip link", "corpus's name", "search box"):
        page.keyboard.press("Tab")
    page.keyboard.type("freed")
    expect(page.locator("datalist option").first).to_have_attribute("value", "freedom")
    page.keyboard.type("om\n")
    count = page.locator("#collocates tbody td.number a").first
    number = count.inner_text()
    expect(page.locator("[aria-busy]")).to_have_count(0)
    expect(page.locator("#groups img")).not_to_have_js_property("naturalWidth", 0)
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 768
    count.press("Enter")
    expect(page.locator("#lines")).to_contain_text(f" of {number}")
    assert len({round(cell.bounding_box()["x"]) for cell in page.locator(".match").all()}) == 1
    page.locator(".match a").first.press("Enter")
    expect(page.locator("mark")).to_have_text("freedom", ignore_case=True)
    expect(page.locator("mark")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("#lines")).to_contain_text(f" of {number}")


def test_filters_sorting_and_pages_live_in_the_address(page, url, speeches):
    page.goto(f"{url}concordance?q=peace")
    page.get_by_text("Filter the documents").click()
    page.get_by_label("Republican").check()
    page.get_by_role("button", name="Apply").click()
    page.wait_for_url("**party=Republican*")
    page.get_by_label("Sort by").select_option(label="Words after")
    page.get_by_role("button", name="Show").click()
    page.wait_for_url("**order=*")
    page.get_by_role("link", name="Next").click()
    page.wait_for_url("**skip=50*")
    page.reload()
    lines = speeches.concordance(
        "peace", where="party = 'Republican'", k=None, width=12, order="R1,R2,R3"
    )
    expect(page.locator("#lines")).to_contain_text(f"Lines 51 to 100 of {len(lines)}")
    assert (
        page.locator(".after")
        .first.text_content()
        .startswith(lines["right"][50].replace("\n", " "))
    )
    with page.expect_download() as saving:
        page.get_by_role("link", name="CSV").click()
    assert Path(saving.value.path()).read_text("utf-8").count(",Republican,") == len(lines)
    page.get_by_text("Python and SQL").click()
    expect(page.locator("[data-on-opening]")).to_contain_text("SELECT")


def test_comparing_two_words(page, url):
    page.goto(f"{url}compare")
    page.get_by_label("First word").fill("war")
    page.get_by_label("Second word").fill("peace")
    page.get_by_role("button", name="Compare the words").click()
    expect(page.locator("#contrast tr", has_text="cold").first).to_contain_text("Holds across")


def test_loading_can_be_cancelled_and_tried_again(page, url):
    page.route("**/panel/*", lambda route: None)
    page.goto(f"{url}concordance?q=war")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#lines")).to_contain_text("Cancelled.")
    page.unroute("**/panel/*")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#lines")).to_contain_text("Lines 1 to 50")


@pytest.mark.parametrize(
    ("text", "word", "is_mirrored"),
    [("ذهب الملك إلى القصر", "الملك", True), ("国王住在北京的宫殿里", "北京", False)],
)
def test_lines_run_in_their_scripts_direction(page, text, word, is_mirrored):
    with counted([text], tokenizer="icu").explore(0, browser=False) as explorer:
        page.goto(f"{explorer.url}concordance?q={word}")
        before, after = (page.locator(side).bounding_box()["x"] for side in (".before", ".after"))
        assert (before > after) == is_mirrored
        page.locator(".match a").click()
        expect(page.locator("mark")).to_have_text(word)


def test_from_a_zip_to_a_figure_and_labels(page, addresses):
    named = {
        f"{row.party}/{row.year}_{n}.txt": row.text
        for n, row in enumerate(addresses[-14:].itertuples())
    }
    write("texts.zip", zipped(named | {"broken.pdf": "nonsense"}))
    with Explorer(Shelf(Path.cwd()), listen(0), False, 120) as explorer:
        page.goto(explorer.address)
        page.get_by_label("Choose files").set_input_files("texts.zip")
        expect(page.locator("#preview")).to_contain_text("14 documents")
        expect(page.locator("#preview")).to_contain_text("broken.pdf")
        page.get_by_label("Metadata from the names").fill("{party}/{year}_*")
        page.keyboard.press("Tab")
        expect(page.locator("#preview")).to_contain_text("party: Democratic")
        expect(page.locator("#preview pre")).to_contain_text("--name-pattern")
        page.get_by_role("button", name="Build the corpus").click()
        page.get_by_role("link", name="Go on to the corpus").click()
        page.get_by_label("Search").fill("jobs")
        page.keyboard.press("Enter")
        with page.expect_download() as saving:
            page.locator("#groups").get_by_role("link", name="PNG").click()
        assert saving.value.suggested_filename == "groups-jobs.png"
        assert Path(saving.value.path()).read_bytes().startswith(b"\x89PNG")

        page.get_by_role("link", name="Concepts").click()
        page.get_by_label("Labels", exact=True).fill("new, old")
        page.get_by_role("button", name="Start labelling").click()
        expect(page.locator(".labelling fieldset").first).to_be_focused()
        page.keyboard.type("121")
        expect(page.locator("#coded")).to_contain_text("66.7%")
        page.reload()
        expect(page.locator(".labelling :checked")).to_have_count(3)

        page.get_by_role("link", name="Mend").click()
        page.get_by_label("year of document 0").fill("1066")
        page.keyboard.press("Tab")
        expect(page.locator("[data-saves] [role=status]")).to_contain_text("Saved.")
    with wordstats.open("texts.duckdb") as corpus:
        assert corpus.sql("SELECT min(year) FROM documents").item() == 1066
