import lzma
import re
import sys
import warnings
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from polars.testing import assert_frame_equal

import wordstats

ROOT = Path(__file__).parent.parent
KINGS = ROOT / "fixtures" / "kings.txt"
COMMAND = [sys.executable, "-m", "wordstats"]
RELATIONS = {
    "settings": "name value requested",
    "documents": "doc_id source_path token_count",
    "segments": "doc_id segment_id text",
    "vocabulary": "word_id word frequency document_count kept is_context",
    "tokens": "doc_id segment_id position word",
    "annotations": "doc_id segment_id position form lemma pos head relation",
    "annotation_details": "doc_id segment_id position tag feats entity",
    "document_words": "doc_id word count",
    "pairs": "left_word right_word distance count",
    "cooccurrence": "word context count",
    "marginals": "word row_total column_total",
    "pmi": "word context count p_context_given_word p_word_given_context relatedness pmi",
    "ppmi": "word context ppmi",
    "collocations": "word context count expected pmi npmi log_likelihood t_score log_dice",
    "vectors": "word vector",
    "similarities": "word other similarity",
    "svd_vectors": "word vector",
    "pmi_model_vectors": "word vector",
    "pmi_model_signs": "dimension sign",
    "blend_vectors": "word vector",
}
TEXT_RELATIONS = ("segments", "tokens", "annotations", "annotation_details", "document_words")
NO_PAIRS, REPEATS, DROPPED_CONTEXTS = "matrix is empty", "word for word", "contexts are not kept"


def counted(source, **arguments):
    """A corpus without vectors, which is quicker."""
    return wordstats.build(source, **{"dimensions": 0, **arguments})


@contextmanager
def only_warnings(*patterns):
    """For tiny or generated texts, which may earn these. Any other warning of wordstats' fails."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", wordstats.WordstatsWarning)
        yield
    said = [str(w.message) for w in caught if w.category is wordstats.WordstatsWarning]
    assert [text for text in said if not re.search("|".join(patterns), text)] == []


def mapping(corpus, query):
    """A query's rows as {leading columns: last column}."""
    return {row[0] if len(row) == 2 else row[:-1]: row[-1] for row in corpus.sql(query).rows()}


def cells(corpus):
    return mapping(corpus, "FROM cooccurrence")


def tokens(corpus):
    return corpus.sql("SELECT word FROM tokens ORDER BY segment_id, position")["word"].to_list()


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def assert_same_corpus(actual, expected, leave_out=()):
    """Every public relation is equal: counts exactly, ids aside, and cosines within 1e-3."""
    for name in RELATIONS.keys() - {"similarities", *leave_out}:
        is_counted = name == "document_words" and expected.settings.has_counts
        if name in TEXT_RELATIONS and not (expected.settings.has_text or is_counted):
            continue
        first, second = (_without_ids(corpus, name) for corpus in (actual, expected))
        if "vector" in first.columns and len(second):
            assert first["word"].to_list() == second["word"].to_list()
            np.testing.assert_allclose(_cosines(first), _cosines(second), atol=1e-3)
        else:
            exact = name not in ("pmi", "ppmi", "collocations")
            assert_frame_equal(first, second, check_exact=exact, rel_tol=1e-9, abs_tol=1e-9)


def _without_ids(corpus, name):
    frame = corpus.sql(f"FROM {name}").drop("word_id", strict=False)
    ids = [frame[column].rank("dense") for column in ("doc_id", "segment_id") if column in frame]
    return frame.with_columns(ids).sort([c for c in frame.columns if c != "vector"])


def _cosines(frame):
    vectors = frame["vector"].to_numpy()
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return units @ units.T


def released_file(name, version=1):
    """A copy of a corpus that the release of a format wrote, in a folder of its own."""
    packed = ROOT / "tests" / "releases" / f"format_{version}" / f"{name}.duckdb.xz"
    return write(f"released/{name}.duckdb", lzma.decompress(packed.read_bytes())).resolve()
