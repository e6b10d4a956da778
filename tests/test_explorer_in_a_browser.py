"""The explorer as a reader meets it, in Chromium."""

import re
import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect, sync_playwright

import wordstats
from tests import needs
from tests.helpers import COMMAND, counted, write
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
def explorer(speeches):
    with speeches.explore(0, browser=False) as explorer:
        yield explorer


def entered(page, explorer):
    """The start of its addresses, once the browser has been let in."""
    page.request.get(explorer.url)
    return explorer.url.partition("?")[0]


@pytest.fixture
def url(page, explorer):
    return entered(page, explorer)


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
        page.goto(f"{entered(page, explorer)}concordance?q={word}")
        before, after = (page.locator(side).bounding_box()["x"] for side in (".before", ".after"))
        assert (before > after) == is_mirrored
        page.locator(".match a").click()
        expect(page.locator("mark")).to_have_text(word)


def test_from_a_zip_to_a_figure_and_a_correction(page, addresses):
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

        page.get_by_role("link", name="Mend").click()
        page.get_by_label("year of document 0").fill("1066")
        page.keyboard.press("Tab")
        expect(page.locator("#saving")).to_contain_text("Saved.")
    with wordstats.open("texts.duckdb") as corpus:
        assert corpus.sql("SELECT min(year) FROM documents").item() == 1066


@contextmanager
def running(path, port):
    """The command, which is killed at the end. This gives the address that it printed."""
    command = [*COMMAND, "explore", path, "--no-browser", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http\S+", process.stdout.readline())[0]
        finally:
            process.kill()


def draw(page, url, size):
    page.goto(url)
    page.get_by_role("link", name="Samples").click()
    for field, text in {
        "Word or phrase": "peace",
        "Labels": "end, means",
        "Your name": "Ana",
    }.items():
        page.get_by_label(field).fill(text)
    page.get_by_label("Lines").fill(str(size))
    page.get_by_role("button", name="Start labelling").click()
    expect(page.locator(".labelling fieldset").first).to_be_focused()


def stored(coder):
    with wordstats.open("a.duckdb") as corpus:
        labels = corpus.labels("peace", coder)["label"]
    return "".join({"end": "1", "means": "2", None: "0"}[label] for label in labels)


def test_two_coders_label_fifty_lines_across_a_restart(page, addresses):
    counted(addresses[::4], path="a.duckdb", window=1).close()
    with listen(0) as free:
        port = free.getsockname()[1]
    status, anas = page.locator("#saving [role=status]"), "12" * 25
    page.on("dialog", lambda dialog: dialog.accept())
    with running("a.duckdb", port) as url:
        draw(page, url, 50)
        page.keyboard.type(anas[:10])
        expect(status).to_have_text("Saved. 10 of 50 lines have a label.")
        page.keyboard.type(anas[10:25])
        expect(status).to_contain_text("Saving")
    expect(status).to_contain_text("Not saved")
    assert stored("Ana").startswith(anas[:10]) and stored("Ana").count("0") > 25
    with running("a.duckdb", port) as url:
        page.goto(url)
        expect(status).to_have_text("Saved.")
        page.get_by_role("link", name="Samples").click()
        expect(page.locator("main")).to_contain_text("25 of 50 lines")
        page.get_by_role("link", name="Go on as Ana").click()
        expect(page.locator(".labelling fieldset").nth(25)).to_be_focused()
        page.keyboard.type(anas[25:] + "1")  # one key too many
        expect(status).to_have_text("Saved. 50 of 50 lines have a label.")

        page.get_by_role("link", name="All samples").click()
        page.get_by_label("A new coder's name").fill("Ben")
        page.get_by_role("button", name="Join").click()
        expect(status).to_have_text("0 of 50 lines have a label.")
        page.keyboard.type("21" + anas[2:10])
        expect(status).to_contain_text("Saved. 10 of 50")
        expect(page.get_by_role("link", name="See the results")).to_be_hidden()
        page.get_by_role("link", name="All samples").click()
        page.get_by_role("link", name="See the results").click()
        # Eight of ten agree, where chance gives five.
        expect(page.locator("#agreement tbody")).to_contain_text(re.compile(r"80\.0%\s+0\.6"))
        expect(page.locator("#coded_groups")).to_contain_text("Republican")
        expect(page.locator("#coded_groups img")).not_to_have_js_property("naturalWidth", 0)
        for line in page.locator("#disputed fieldset").all():
            line.get_by_label("means").check()
        expect(page.locator("#coded")).to_contain_text("52.0%")
    assert (stored("Ana"), stored("settled")) == (anas, "22" + "0" * 48)


def test_a_cut_request_stays_in_view_until_it_is_saved(page, addresses):
    counted(addresses[:4], path="a.duckdb", window=1).close()
    status = page.locator("#saving [role=status]")
    with Explorer(Shelf(Path.cwd()), listen(0), False, 120) as explorer:
        draw(page, f"{explorer.url}&c=a", 5)
        first = quote(page.locator(".labelling input").first.get_attribute("name"))

        def cutting(route):
            return route.abort() if first in route.request.post_data else route.continue_()

        page.route("**/do/save_label", cutting)
        page.keyboard.type("1221")
        page.keyboard.press("ArrowUp")
        page.keyboard.type("0")
        expect(status).to_contain_text("Not saved: 1.")
        expect(page.locator(".labelling fieldset").first).to_have_attribute("aria-invalid", "true")
        page.unroute("**/do/save_label")
        expect(status).to_have_text("Saved. 3 of 5 lines have a label.")
    assert stored("Ana") == "12200"
