"""How soon the novels' pages show in a real browser, and whether ten readers get errors."""

import argparse
import re
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, build_opener

from playwright.sync_api import sync_playwright

import wordstats
from benchmarks.common import build, output, print_table, timed
from benchmarks.evidence import NOVELS

WORDS = ["marriage", "river", "king", "war", "church", "sea", "poet", "bank", "island", "law"]
PAGES = [*(f"word?q={word}" for word in WORDS[:4]), "compare?a.is.author=Hardy", ""]


def page_times(url):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(url)  # its secret becomes a cookie
        for address in PAGES:
            start = time.perf_counter()
            page.goto(urljoin(url, f"/{address}"), wait_until="commit")
            page.wait_for_selector("table")
            first = time.perf_counter() - start
            page.wait_for_function("() => !document.querySelector('[aria-busy]')")
            yield {"page": address, "first_table_s": first, "whole_s": time.perf_counter() - start}


def read(url, word):
    """Ask for all that a word's page does, and count the answers that are not tables."""
    fetch = build_opener(HTTPCookieProcessor()).open
    fetch(url).close()
    page = fetch(urljoin(url, f"/word?q={word}")).read().decode()
    panels = [unescape(found) for found in re.findall(r'data-panel="([^"]+)"', page)]
    wanted = [urljoin(url, panel) for panel in panels]
    with ThreadPoolExecutor(len(wanted)) as pool:
        return sum(
            not re.search(b"<(table|dl)", answer.read()) for answer in pool.map(fetch, wanted)
        )


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    path = output("novels.duckdb")
    if not path.exists():
        build(NOVELS, path, boundary="sentence", language="en")
    with wordstats.open(path) as corpus, corpus.explore(0, browser=False) as explorer:
        print_table(list(page_times(explorer.url)))
        with ThreadPoolExecutor(len(WORDS)) as readers:
            errors, seconds = timed(lambda: sum(readers.map(read, [explorer.url] * 10, WORDS)))
        print_table([{"readers": len(WORDS), "errors": errors, "seconds": seconds}])
