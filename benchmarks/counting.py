"""Text to stored PPMI, beside quanteda's text to fcm and text2vec's text to tcm. Needs R."""

import argparse
import statistics
import subprocess
from pathlib import Path

import numpy as np
import polars as pl

import wordstats
from benchmarks.common import CORES, WIKIPEDIA, build, isolated, output, print_table

# Our tokens but for the marks inside some scripts' words, spelt for R: its backtracking engine is
# slower over our own pattern.
LETTERS = r"\p{L}[\p{L}\p{M}]*"
RUN = rf"(?:{LETTERS}(?:'{LETTERS})*|\p{{N}}+(?:[.,]\p{{N}}+)*\p{{M}}*)"
PATTERN = rf"{RUN}(?:{RUN}|[\u200c\u200d]+(?:{RUN}|\p{{M}}+))*"
# The cells are compared under the very same pattern, on the text just as it is written.
PLAIN = {"unicode_form": "NFC", "token_pattern": PATTERN, "boundary": "line", "markup": "none"}


def write_text(source):
    """Both sides read this file. It is normalised first, so R is not charged for that work."""
    text = pl.read_parquet(source)["text"].str.replace_many(
        ["\u00ad", "’", "‘", "İ"], ["", "'", "'", "I"]
    )
    path = output("counting.txt")
    path.write_text(
        "\n".join(text.str.normalize("NFC").str.replace_all("[\u2028\u2029]", "\n")), "utf-8"
    )
    return path


def run_peer(rscript, peer, text):
    script = Path(__file__).with_name("peers.R")
    command = [rscript, script, peer, text, PATTERN, str(CORES), output(f"{peer}.cells")]
    return float(subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout)


def differing_cells(corpus, peer):
    """Both peers keep one triangle. text2vec counts a word with itself once, where we count two."""
    words = pl.Series(output(f"{peer}.cells.words").read_text("utf-8").split("\n"))
    rows, columns, counts = np.fromfile(output(f"{peer}.cells"), np.int32).reshape(3, -1)
    counts = counts * (1 + (rows == columns) * (peer == "text2vec"))
    cells = pl.DataFrame({"a": words.gather(rows - 1), "b": words.gather(columns - 1), "n": counts})
    corpus.connection.register("peer", cells.to_arrow())
    return corpus.sql("""
        WITH theirs AS (
            SELECT least(a, b) AS word, greatest(a, b) AS context, n FROM peer
            WHERE a IN (SELECT word FROM marginals) AND b IN (SELECT word FROM marginals)
        )
        SELECT count(*) FILTER (WHERE n IS DISTINCT FROM count), count(*)
        FROM theirs FULL JOIN (FROM cooccurrence WHERE word <= context) USING (word, context)
    """).row(0)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--text", default=WIKIPEDIA[0], help="a Parquet file with a text column")
    parser.add_argument("--rscript", default="Rscript")
    parser.add_argument("--peers", nargs="+", default=["quanteda", "text2vec"])
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    text, path = write_text(arguments.text), output("counting.duckdb")
    seconds = {name: [] for name in ["wordstats", *arguments.peers]}
    for repeat in range(arguments.repeats):
        stages, taken, _ = isolated(build, text, path, dimensions=0)
        seconds["wordstats"].append(taken)
        for peer in arguments.peers:
            seconds[peer].append(run_peer(arguments.rscript, peer, text))
            if not repeat:
                with wordstats.build(text, dimensions=0, progress=False, **PLAIN) as corpus:
                    differing, total = differing_cells(corpus, peer)
                print(f"{peer}: {differing:,} of {total:,} cells differ from ours", flush=True)
                assert not differing
    print_table([{"stage": stage, "seconds": taken} for stage, taken in stages.items()])
    medians = {name: statistics.median(times) for name, times in seconds.items()}
    print_table(
        [
            {
                "tool": name,
                "median_seconds": median,
                "ratio": median / medians["wordstats"],
                "runs": seconds[name],
            }
            for name, median in medians.items()
        ]
    )
