"""Write a space in the formats that other tools load."""

import re
from pathlib import Path
from typing import Any

import polars as pl
import scipy.sparse

from wordstats.arguments import MATRICES, SPACES
from wordstats.db.matrix import labelled_matrix
from wordstats.db.store import Store
from wordstats.disk.paths import PathLike, refuse_own_file, resolved
from wordstats.disk.workspace import drafts_for
from wordstats.errors import CorpusFileError, SettingsError, counted, warn
from wordstats.linalg.cells import cells_frame
from wordstats.query.rates.terms import document_terms
from wordstats.query.reading import export as text
from wordstats.query.summary.contents import contents_of
from wordstats.query.vectors.space import Space, best_space, get_space
from wordstats.settings import one_of

_VECTOR_SUFFIXES = (".txt", ".vec", ".bin", ".parquet")
_MATRIX_SUFFIXES = (".npz", ".mtx", ".parquet")


def any_matrix(
    store: Store, name: str, chunk: int | None = None
) -> tuple[scipy.sparse.csr_array, list[Any], list[str]]:
    if one_of("space", name, MATRICES) == "documents":
        return document_terms(store, chunk)
    if chunk is not None:
        raise SettingsError(
            "Only documents can be cut into chunks.",
            "Leave out {chunk}, or give {space}.",
            space="documents",
        )
    return labelled_matrix(store, name)


def export(store: Store, path: PathLike, name: str | None, overwrite: bool) -> Path:
    target = resolved(path)
    suffix = target.suffix.lower()
    if name is None:
        name = "ppmi" if suffix in (".npz", ".mtx") else best_space(store, dense=True)
    is_sparse = one_of("space", name, (*SPACES, "documents")) in MATRICES
    is_text = suffix in text.SUFFIXES
    if not is_text and suffix not in (_MATRIX_SUFFIXES if is_sparse else _VECTOR_SUFFIXES):
        raise SettingsError(
            f"Cannot export the {name} space as {target.name!r}. Vectors go to "
            f"{', '.join(_VECTOR_SUFFIXES)}; documents, counts and ppmi go to "
            f"{', '.join(_MATRIX_SUFFIXES)}; the text goes to {', '.join(text.SUFFIXES)}.",
            "Change the suffix, or choose another {space}.",
        )
    targets = [target]
    if is_sparse and not is_text and suffix != ".parquet":
        axes = ("documents", "words") if name == "documents" else ("words", "contexts")
        targets += [target.with_suffix(f".{axis}.txt") for axis in axes]
    for file in targets:
        refuse_own_file(file, contents_of(store).own_files)
        if file.exists() and file.stat().st_size and not overwrite:
            raise CorpusFileError(
                f"{file} already exists.",
                "Choose another name, or replace it with {overwrite}.",
                overwrite=True,
            )
    with drafts_for(*targets) as drafts:
        if is_text:
            text.write_text(store, drafts[0], suffix)
        elif is_sparse:
            _write_matrix(store, name, suffix, drafts)
        elif suffix == ".parquet":
            space = get_space(store, name)
            pl.DataFrame({"word": space.words, "vector": space.vectors}).write_parquet(drafts[0])
        else:
            _write_word2vec(get_space(store, name), drafts[0], binary=suffix == ".bin")
    return target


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
