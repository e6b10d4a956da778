"""The explorer as a reader meets it, in Chromium."""

import re
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import docx
import pytest
import xlsxwriter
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
    page.locator("#groups figure a").nth(2).hover()
    expect(page.locator("#hover")).to_contain_text("Per million")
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
        page.get_by_role("button", name="Build the corpus").click()
        page.get_by_role("link", name="Go on to the corpus").click()
        page.get_by_label("Search").fill("jobs")
        page.keyboard.press("Enter")
        with page.expect_download() as saving:
            page.locator("#groups").get_by_role("link", name="PNG").click()
        assert saving.value.suggested_filename == "groups-jobs.png"
        assert Path(saving.value.path()).read_bytes().startswith(b"\x89PNG")

        page.get_by_role("link", name="Manage").click()
        page.get_by_label("year of document 0").fill("1066")
        page.keyboard.press("Tab")
        expect(page.locator("#saving")).to_contain_text("Saved.")
        asked = []
        page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
        page.get_by_role("checkbox", name="Choose").nth(1).check()
        page.get_by_role("button", name="Remove the ticked texts").click()
        expect(page.locator("#removing")).to_contain_text("of 13")
        assert re.fullmatch(r"Remove “\d+_\d+.txt” from this corpus for good.*", *asked)
    with wordstats.open("texts.duckdb") as corpus:
        assert corpus.sql("SELECT min(year) FROM documents").item() == 1066


def saved(page, link):
    with page.expect_download() as saving:
        link.click()
    return saving.value.path()


def finish_the_study(page, panel):
    """A figure, a Word table and a paragraph; and then a second reader's table from a deposit."""
    assert saved(page, panel.get_by_role("link", name="PNG")).read_bytes().startswith(b"\x89PNG")
    word = docx.Document(saved(page, panel.get_by_role("link", name="Word", exact=True)))
    panel.get_by_text("Method").click()
    paragraph = panel.locator(".method").inner_text()
    assert word.paragraphs[-1].text == f"Note. {paragraph}"
    page.get_by_role("link", name="Manage").click()
    page.get_by_role("button", name="Make a copy for a deposit").click()
    page.get_by_role("link", name="Go on to the corpus").click()
    deposit = saved(page, page.get_by_role("link", name="Download the corpus"))
    with wordstats.open(deposit.rename("deposit.duckdb")) as corpus:
        assert corpus.settings.keep_text == "counts"
        call = re.search(r"The call was corpus\.(\w+)\((.*)\)\.$", paragraph)
        eval(f"corpus.table({call[1]!r}, {call[2]})").save("again.docx")
    cells = [[c.text for c in d.tables[0]._cells] for d in (word, docx.Document("again.docx"))]
    assert cells[0] == cells[1]
    return cells[0]


def test_from_a_zip_of_novels_to_a_paper_and_a_deposit(page, addresses):
    named = {
        f"{r.president}_Address{n}_{r.year}.txt": r.text
        for n, r in enumerate(addresses[::3].itertuples())
    }
    write("novels.zip", zipped(named))
    with Explorer(Shelf(Path.cwd()), listen(0), False, 120) as explorer:
        page.goto(explorer.address)
        page.get_by_label("Choose files").set_input_files("novels.zip")
        expect(page.locator("#preview")).to_contain_text("year: ")
        page.get_by_role("button", name="Build the corpus").click()
        page.get_by_role("link", name="What changed?").click()
        assert "95% interval" in finish_the_study(page, page.locator("#trends"))


def test_from_a_survey_with_a_title_row_to_a_paper_and_a_deposit(page):
    with xlsxwriter.Workbook("survey.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Staff survey, second wave"])
        sheet.write_row(2, 0, ["site", "What do you like?", "What would you change?"])
        for n in range(40):
            site, wish = ("north", "the long hours") if n % 2 else ("south", "the low pay")
            sheet.write_row(
                3 + n,
                0,
                [site, f"the people in team {n} are kind", f"I would change {wish} in room {n}"],
            )
    with Explorer(Shelf(Path.cwd()), listen(0), False, 120) as explorer:
        page.goto(explorer.address)
        page.get_by_label("Choose files").set_input_files("survey.xlsx")
        page.locator("#preview").get_by_label("Column with the text").select_option(
            "What would you change?"
        )
        expect(page.locator("#preview")).to_contain_text("40 documents")
        page.get_by_role("button", name="Build the corpus").click()
        page.get_by_role("link", name="north").click()
        assert "hours" in finish_the_study(page, page.locator("#keywords"))


def test_a_page_says_so_when_the_explorer_stops_during_a_build(page, monkeypatch):
    write("a.txt", "the old king")
    monkeypatch.setattr(
        wordstats,
        "build",
        lambda *_, progress, **__: [time.sleep(0.05) or progress.advance(0) for _ in range(10**4)],
    )
    with Explorer(Shelf(Path.cwd()), listen(0), False, 120) as explorer:
        page.goto(explorer.address)
        page.get_by_label("Choose files").set_input_files("a.txt")
        page.get_by_role("button", name="Build the corpus").click()
        page.wait_for_url("**/task*")
    expect(page.locator("#task")).to_contain_text("was stopped")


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
        expect(page.locator("#coded_groups figure svg")).to_be_visible()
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
