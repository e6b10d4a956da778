"""How many words get a vector, and how long it is. Memory may leave the rarest words out."""

from wordstats.building.run import Run, VectorShape
from wordstats.db.statements import sql
from wordstats.errors import ResourceError, warn
from wordstats.linalg.svd import bytes_a_row

# Vectors of fewer words than this would be of little use.
_FEWEST_WORDS = 5_000


def vector_shape(run: Run) -> VectorShape:
    """The first call of a run says so if not all kept words fit."""
    if run.vector_shape is None:
        kept = run.runner.row(sql("storage/vocabulary_sizes"))["kept_words"]
        dimensions = run.settings.dimensions_for(kept)
        words = min(kept, run.resources.vector_bytes // bytes_a_row(dimensions))
        if dimensions and words < kept:
            _tell_of_memory(run, kept, words, dimensions)
        run.vector_shape = VectorShape(words, dimensions)
    return run.vector_shape


def _tell_of_memory(run: Run, kept: int, fitted: int, dimensions: int) -> None:
    limit = run.resources.memory_limit
    needed = run.resources.limit_for_vectors(kept * bytes_a_row(dimensions))
    cause = (
        f"The SVD of {kept:,} words in {dimensions} dimensions needs about {needed / 1e6:,.0f} MB, "
        + (f"and the limit is {limit}." if limit else "which this machine cannot spare.")
    )
    cure = "lower {dimensions} or raise {memory_limit}."
    if fitted < _FEWEST_WORDS:
        raise ResourceError(cause, "Set {max_words}, " + cure)
    least = run.runner.frame(sql("storage/matrix_axes"))["frequency"][fitted - 1]
    warn(
        f"{cause} So only the {fitted:,} commonest words, down to {least:,} uses, get vectors and "
        "serve as their contexts. Counts, collocates and concordances cover all words.",
        "For more vectors, " + cure,
        lasting=False,
    )
