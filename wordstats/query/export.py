"""Write a space in the formats that other tools load."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import scipy.io
import scipy.sparse

from wordstats.db.matrix import SPARSE_SPACES, labelled_matrix
from wordstats.db.statements import sql
from wordstats.db.store import Store
from wordstats.db.workspace import drafts_for
from wordstats.errors import CorpusFileError, SettingsError, counted, warn
from wordstats.paths import PathLike, path_digest, resolved
from wordstats.query.space import SPACES, Space, get_space
from wordstats.query.word_list import document_terms
from wordstats.settings import one_of

MATRICES = (*SPARSE_SPACES, "documents")
_VECTOR_SUFFIXES = (".txt", ".vec", ".bin", ".parquet")
_MATRIX_SUFFIXES = (".npz", ".mtx", ".parquet")


def any_matrix(
    store: Store, name: str, chunk: int | None = None
) -> tuple[scipy.sparse.csr_array, list[Any], list[str]]:
    if one_of("space", name, MATRICES) == "documents":
        return document_terms(store, chunk)
    if chunk is not None:
        raise SettingsError('chunk cuts up documents, so it goes with the space "documents".')
    return labelled_matrix(store, name)


def export(store: Store, path: PathLike, name: str, overwrite: bool) -> Path:
    target = resolved(path)
    suffix, is_sparse = (
        target.suffix.lower(),
        one_of("space", name, (*SPACES, "documents")) in MATRICES,
    )
    if suffix not in (_MATRIX_SUFFIXES if is_sparse else _VECTOR_SUFFIXES):
        raise SettingsError(
            f"Cannot export the {name} space as {target.name!r}. svd and pmi_model go to "
            f"{', '.join(_VECTOR_SUFFIXES)}; counts and ppmi go to {', '.join(_MATRIX_SUFFIXES)}."
        )
    targets = [target]
    if is_sparse and suffix != ".parquet":
        targets += [
            target.with_suffix(f".{axis}.txt")
            for axis in (("documents", "words") if name == "documents" else ("words", "contexts"))
        ]
    for file in targets:
        refuse_own_file(file, own_files(store))
        if file.exists() and file.stat().st_size and not overwrite:
            raise CorpusFileError(
                f"{file} already exists. Choose another name, or pass overwrite=True (--overwrite)."
            )
    with drafts_for(*targets) as drafts:
        if is_sparse:
            _write_matrix(store, name, suffix, drafts)
        elif suffix == ".parquet":
            space = get_space(store, name)
            pl.DataFrame({"word": space.words, "vector": space.vectors}).write_parquet(drafts[0])
        else:
            _write_word2vec(get_space(store, name), drafts[0], binary=suffix == ".bin")
    return target


def own_files(store: Store) -> set[str]:
    """The digests of the paths of the corpus and of the files that it was read from."""
    with store.runner() as runner:
        inputs = set(runner.frame(sql("changes/earlier_files"))["path_digest"])
    return inputs | ({path_digest(store.path)} if store.path else set())


def refuse_own_file(target: Path, digests: Collection[str]) -> None:
    if target.exists() and path_digest(target) in digests:
        raise CorpusFileError(f"{target} is the corpus or one of its inputs. Choose another name.")


def cells_frame(
    matrix: scipy.sparse.csr_array, words: list[Any], contexts: list[str], name: str
) -> pl.DataFrame:
    cells = matrix.tocoo()
    if name == "documents":
        labels = np.array(words).reshape(len(words), -1)[cells.row]
        rows = pl.DataFrame(labels, ["doc_id", "chunk"][: labels.shape[1]], orient="row")
        return rows.with_columns(word=pl.Series(contexts).gather(cells.col), count=cells.data)
    return pl.DataFrame(
        {
            "word": pl.Series(words).gather(cells.row),
            "context": pl.Series(contexts).gather(cells.col),
            "count" if name == "counts" else name: cells.data,
        }
    )


def _write_matrix(store: Store, name: str, suffix: str, drafts: list[Path]) -> None:
    if suffix == ".parquet":
        cells_frame(*any_matrix(store, name), name).write_parquet(drafts[0])
        return
    matrix, *axes = any_matrix(store, name)
    with drafts[0].open("wb") as output:
        if suffix == ".npz":
            scipy.sparse.save_npz(output, matrix)
        else:
            scipy.io.mmwrite(output, matrix, symmetry="general")
    for draft, labels in zip(drafts[1:], axes, strict=True):
        lines = _without(r"[^\S ]", list(map(str, labels)))
        draft.write_bytes("".join(f"{line}\n" for line in lines).encode())


def _write_word2vec(space: Space, draft: Path, binary: bool) -> None:
    words, dimensions = space.vectors.shape
    # Nine digits give every float32 back exactly.
    numbers = " ".join(["%.9g"] * dimensions)
    with draft.open("wb") as output:
        output.write(f"{words} {dimensions}\n".encode())
        for word, vector in zip(_without(r"\s", space.words.to_list()), space.vectors, strict=True):
            values = (
                vector.astype("<f4").tobytes()
                if binary
                else (numbers % (*vector.tolist(),)).encode()
            )
            output.write(b"%s %s\n" % (word.encode(), values))


def _without(separator: str, words: list[str]) -> list[str]:
    """The words with _ for each character that the format takes for a separator, still distinct."""
    taken, written, changed = set(words), [], []
    for word in words:
        spelling = re.sub(separator, "_", word)
        if spelling != word:
            while spelling in taken:
                spelling += "_"
            taken.add(spelling)
            changed.append((word, spelling))
        written.append(spelling)
    if changed:
        word, spelling = changed[0]
        warn(
            f"White space is written as _ in {counted(len(changed), 'word')}: "
            f"{word!r} is {spelling!r}."
        )
    return written
