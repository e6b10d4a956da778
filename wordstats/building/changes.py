"""Change a corpus in place. Each change is one transaction, vectors included."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import Any

import duckdb
import polars as pl

from wordstats.arguments import Scope, Sql, as_list, condition
from wordstats.building import labels, metadata
from wordstats.building.index import SEGMENTS_AT_ONCE, find_layers, find_spans
from wordstats.building.ingest import ingest
from wordstats.building.moving_labels import samples_without
from wordstats.building.new import Plan, build_store, reading
from wordstats.building.progress import Progress
from wordstats.building.run import Run
from wordstats.building.steps import UPGRADE, Action, Step, run_steps, steps_to_run
from wordstats.building.stored_text import stored_documents
from wordstats.building.vocabulary import check_across
from wordstats.db.migrations import FORMAT_VERSION, migrate
from wordstats.db.opening import stores_at
from wordstats.db.resources import Resources
from wordstats.db.rewriting import rewritten
from wordstats.db.runner import INDEX_TABLES, TEXT_TABLES, Runner, recast
from wordstats.db.statements import Query, sql, table
from wordstats.db.store import Store
from wordstats.disk.paths import PathLike, path_digest
from wordstats.errors import (
    CorpusFileError,
    EmptyCorpusError,
    SettingsError,
    SourceError,
    WordstatsError,
    counted,
    listing,
    warn,
)
from wordstats.errors.failures import errors_explained
from wordstats.query.concepts.labels import Sample
from wordstats.query.scope import select
from wordstats.query.summary.duplicates import duplicates
from wordstats.settings import Settings, checked
from wordstats.sources.files import InputFile
from wordstats.sources.frames import as_table
from wordstats.sources.options import ReadOptions
from wordstats.sources.reading import read_table
from wordstats.sources.source import Source, open_source
from wordstats.text.tokenize import Tokenizer


def add(
    store: Store, source: Any, options: ReadOptions, allow_duplicates: bool, progress: Progress
) -> None:
    scratch = _scratch(store)
    store.require_text()
    chosen = list if allow_duplicates else partial(new_files, store)
    opened = open_source(source, options, scratch, store.path, chosen)
    _change_documents(store, reading(opened), progress)


def remove(store: Store, where: Any, drop_labels: bool, progress: Progress) -> None:
    _scratch(store)
    store.require_text()
    copies = None
    if rows := as_table(where):
        where = rows.whole()
    if isinstance(where, pl.DataFrame) and "doc_id" in where:
        if where.is_empty():
            return
        with store.runner() as runner:
            metadata.check_ids(runner.frame(table("documents")), where)
        if "duplicate_of" in where:
            copies = where.select("doc_id", "duplicate_of").cast(pl.Int64).drop_nulls()
        if {"duplicate_of", "similarity"} <= set(where.columns):
            _check_copies(store, where)
        where = (
            f"doc_id IN (SELECT unnest({where['doc_id'].cast(pl.Int64).drop_nulls().to_list()}))"
        )

    def chosen_by(runner: Runner) -> Query:
        chosen = select(runner, Scope(condition(where))).documents
        if runner.count(chosen) == runner.count(table("documents")):
            raise EmptyCorpusError(f"{where!r:.200} matches every document. Narrow it.")
        return chosen

    def take_out(run: Run) -> None:
        runner, chosen = run.runner, chosen_by(run.runner)
        run.removed = runner.keep(sql("storage/of_documents", relation=run.segments, chosen=chosen))
        runner.run(sql("changes/remove_documents", selected_documents=chosen))
        for name, rows in samples._asdict().items():
            runner.store_frame(name, rows)
        runner.store("annotation_types", sql("storage/layers/type_counts"))
        tallies = sql("storage/word_tallies", tokens_by_id=run.removed)
        run.word_counts = runner.keep(
            sql(
                "storage/recounted_words",
                word_tallies=tallies,
                lexicon=table("vocabulary"),
                sign=-1,
            )
        )

    with store.lock:
        with store.runner() as runner:
            going = runner.frame(chosen_by(runner))["doc_id"]
        samples = samples_without(store, going, copies, drop_labels)
        with rewritten(store) as twin:
            _change_documents(twin, {"tokens": take_out}, progress)


def _check_copies(store: Store, given: pl.DataFrame) -> None:
    found = duplicates(store, max(0.1, min(given["similarity"]) - 1e-3))
    known = {*found["doc_id"], *found["duplicate_of"]}
    with store.runner() as runner:
        here = set(runner.frame(table("documents"))["doc_id"])
    if odd := sorted(here.intersection(given["doc_id"]) - known):
        raise SourceError(
            f"The documents {listing(odd)} repeat no other here, so the list is of another build.",
            "Make it again with {duplicates()}.",
        )


def update(store: Store, changes: Mapping[str, Any], progress: Progress) -> None:
    _scratch(store)
    settings = store.requested.changed(changes)
    old = store.requested.as_dict()
    changed = {name for name, value in settings.as_dict().items() if value != old[name]}
    if "keep_text" in changed:
        raise SettingsError(
            "Whether the text is kept cannot change: dropping it could not be undone, and text "
            "that was never stored cannot come back.",
            "For a copy without the text, use {subset()} with the condition true.",
            keep_text=False,
        )
    if changed or store.format < FORMAT_VERSION:
        # Choosing the vocabulary checks this too, but only some changes take that step.
        check = [Step("", "Checking the sources", (), check_across)] if "across" in changed else []
        # Without the text, the pairs are what could give it away, and a change may drop some.
        drops_pairs = not settings.has_text and any(
            s.name == "pairs" for s in steps_to_run(changed)
        )
        with rewritten(store) if drops_pairs else nullcontext(store) as target:
            _change(target, settings, changed, {}, progress, first=check)


def set_metadata(
    store: Store, given: Any, on: str | None, options: ReadOptions, progress: Progress
) -> None:
    scratch = _scratch(store)
    if given is None and options.name_pattern is None:
        raise SettingsError("There is no metadata to set.", "Give a table, or a {name_pattern}.")
    rows = None if given is None else read_table(given, options, scratch, "The metadata")
    with store.lock:
        with store.runner() as runner:
            documents = runner.frame(table("documents"))
        columns = metadata.mended(documents, rows, on, options)
        step = Step("", "Storing the metadata", (), partial(metadata.store, documents, columns))
        # A name that gives way to a pseudonym must not stay in the file's bytes.
        is_secret = metadata.drops_text(documents, columns)
        with rewritten(store) if is_secret else nullcontext(store) as target:
            _change(target, store.requested, (), {}, progress, [step])


def remove_columns(store: Store, names: Any, progress: Progress) -> None:
    _scratch(store)
    with store.lock:
        with store.runner() as runner:
            documents = runner.frame(table("documents"))
        if odd := [name for name in as_list(names) if name not in documents.columns[3:]]:
            raise SettingsError(
                f"{listing(odd)} is not a column of metadata. Those are "
                f"{listing(documents.columns[3:], 30) or 'none'}."
            )
        steps = [
            Step(
                "",
                "Removing the columns",
                (),
                partial(metadata.store, documents.drop(as_list(names)), []),
            ),
            Step("", "Checking the sources", (), check_across),
        ]
        with rewritten(store) as twin:
            _change(twin, store.requested, (), {}, progress, steps)


def label(
    store: Store, name: str, lines: Any, coder: str | None, choices: Any, options: ReadOptions
) -> None:
    scratch = _scratch(store)
    store.require_text()
    if not (name := checked("name", name, str).strip()):
        raise SettingsError("A sample needs a name, by which you will find it again.")
    rows = read_table(lines, options, scratch, "The lines", as_written=True)
    allowed = None if choices is None else [text for text in as_list(choices) if text.strip()]
    _change_samples(store, lambda runner: labels.store_labels(runner, name, rows, coder, allowed))


def clear_labels(store: Store, name: str, lines: Any, coder: str) -> None:
    _scratch(store)
    named = [checked("Each of lines", line, str).strip() for line in as_list(lines)]
    _change_samples(store, lambda runner: labels.clear_labels(runner, name, named, coder))


def delete_sample(store: Store, name: str) -> None:
    _scratch(store)
    with store.runner() as runner:
        Sample.stored(runner, name)
    with rewritten(store) as twin:
        _change_samples(twin, lambda runner: labels.forget_sample(runner, name))


def subset(
    store: Store,
    where: Sql,
    path: PathLike | None,
    overwrite: bool,
    changes: Mapping[str, Any],
    resources: Resources,
    progress: Progress,
) -> Store:
    store.require_text()
    automatic = {"min_count": store.settings.min_count, "dimensions": store.settings.dimensions}
    if changes.get("keep_text") is False and store.requested.min_count is None:
        del automatic["min_count"]
    settings = store.requested.changed({**automatic, **changes})

    def copy_documents(run: Run) -> None:
        # As Arrow, and then in their own types: Polars has none for some of DuckDB's.
        chosen = runner.relation(selection.metadata).to_arrow_table()
        with run.runner.lent("documents", chosen) as rows:
            run.runner.store("documents", recast(rows, runner.column_types(table("documents"))))
        files = runner.frame(sql("changes/chosen_files", selected_documents=selection.documents))
        run.runner.append_frame(table("source_files"), files)
        remembered = runner.row(table("counters"))["reading"]
        run.runner.run(sql("changes/remember_reading", reading=remembered))
        if settings.has_text:
            for stored in map(table, Sample._fields):
                rows = sql("storage/of_documents", relation=stored, chosen=selection.documents)
                run.runner.append_frame(stored, runner.frame(rows))
        ingest(run, Source(stored_documents(runner, selection.metadata, settings.annotate)))

    def plan(_scratch: Path, target: Path | None) -> Plan:
        if target is not None and target == store.path:
            raise CorpusFileError(
                "A subset cannot replace its own corpus.", "Use {remove()} for that."
            )
        return Plan({"tokens": copy_documents})

    with store.runner() as runner:
        selection = select(runner, Scope(condition(where)))
        return build_store(plan, path, overwrite, settings, resources, progress)


def _scratch(store: Store) -> Path:
    if store.workspace is None:
        raise CorpusFileError(
            "This corpus is open read-only.",
            "To change it, close it and call {open()}.",
            path=str(store.path),
            write=True,
        )
    return store.workspace.path


def _change_documents(store: Store, actions: Mapping[str, Action], progress: Progress) -> None:
    with store.lock:
        # Counts are corrected for the text that comes or goes, so the rest must be cut as it is.
        if _is_cut_otherwise(store):
            _change(store, store.requested, (), {}, progress)
        _change(store, store.requested, {"tokens"}, actions, progress)


def _change(
    store: Store,
    settings: Settings,
    changed: Collection[str],
    actions: Mapping[str, Action],
    progress: Progress,
    first: Sequence[Step] = (),
) -> None:
    with store.lock, store.connections.cursor() as cursor:
        if _is_cut_otherwise(store):
            warn(
                "This file's text was cut into words or sentences by a rule that wordstats no "
                "longer has, so it is now cut and counted anew. Its segments get new ids. Its "
                "documents, their metadata and the labels stay."
            )
            changed = {*changed, "tokens"}
        runner = Runner(cursor)
        run = Run(
            runner, settings, store.resources, progress, _scratch(store), earlier=store.settings
        )
        run.automatic = {name: getattr(store.settings, name) for name in run.automatic}
        run.has_index = store.indexes_neighbours  # an older index is built anew
        steps = [*first, *steps_to_run(changed if run.has_index else {*changed, "index"})]
        if store.format < FORMAT_VERSION:
            steps.insert(0, Step("", UPGRADE, (), partial(_upgrade, store)))
        try:
            run_steps(run, [steps], {"tokens": partial(_tokenize_anew, store), **actions})
        finally:
            # An interrupt can come just after the commit.
            for same_file in {store, *stores_at(store.path)}:
                with suppress(WordstatsError, duckdb.Error):
                    same_file.refresh()
        if not store.is_thrown_away:
            _save(runner)


def _change_samples(store: Store, work: Callable[[Runner], None]) -> None:
    """A coder saves a label a second, so this runs no step unless the file is an older one."""
    if store.format < FORMAT_VERSION:
        step = Step("", "Storing the labels", (), lambda run: work(run.runner))
        _change(store, store.requested, (), {}, Progress(False), [step])
        return
    with store.lock, store.runner() as runner:
        with errors_explained("saving the labels"), runner.transaction():
            work(runner)
        _save(runner)


def _save(runner: Runner) -> None:
    try:
        runner.connection.checkpoint()
    except duckdb.Error as error:
        warn(f"The change is made, but is still in the .wal file: keep that file. ({error})")


def _tokenize_anew(store: Store, run: Run) -> None:
    store.require_text()
    for name in (*TEXT_TABLES.difference(INDEX_TABLES), "annotation_types", "vocabulary"):
        run.runner.clear(name)
    # Another cursor still sees the corpus as it was before this transaction.
    with store.runner() as before:
        documents = select(before, Scope()).metadata
        ingest(run, Source(stored_documents(before, documents, run.settings.annotate)))
    run.earlier, run.has_index = None, False


def _is_cut_otherwise(store: Store) -> bool:
    """Whether an older file has segments or tokens that its settings would not give today."""

    def has_other_words() -> bool:
        earlier, today = Tokenizer(store.settings), Tokenizer(store.requested)
        with store.runner() as runner:
            batches = runner.stream(sql("changes/texts_we_cut"), SEGMENTS_AT_ONCE)
            texts = (batch["text"].to_pylist() for batch in batches)
            return any(earlier.words_of(some) != today.words_of(some) for some in texts)

    return store.settings.has_text and (
        store.has_simple_sentences
        or (store.settings.cuts_as_written and store.loaded("has_other_words", has_other_words))
    )


def _upgrade(store: Store, run: Run) -> None:
    migrate(run.runner, store.format)
    if store.settings.has_text:
        # The text is read by the rules that it was built with, whatever this change asks for.
        with store.runner() as before:
            find_spans(run.runner, before, Tokenizer(store.settings))
            if store.is_unindexed:
                find_layers(run.runner, before, Tokenizer(store.settings))


def new_files(store: Store, files: Sequence[InputFile]) -> list[InputFile]:
    """People add a folder again once it has grown, so the files that it had are passed over."""
    with store.runner() as runner:
        earlier = runner.run(sql("changes/earlier_files"))
    paths = {digest for _, digest, _ in earlier}
    contents = {content: name for name, _, content in earlier}
    copies = {(Path(name).name, content) for name, _, content in earlier}
    new, known = [], []
    for file in files:
        if (Path(file.name).name, file.content_digest) in copies:
            known.append(Path(file.name).name)
        elif path_digest(file.origin) in paths:
            raise _already_there(f"{file.name} is already in the corpus, and has changed since.")
        else:
            new.append(file)
            # Two short answers can be alike without being one file.
            if file.content_digest in contents and file.path.stat().st_size:
                warn(f"{file.name} has the same content as {contents[file.content_digest]}.")
    if known and not new:
        raise _already_there(f"Nothing is new. These are already in the corpus: {listing(known)}.")
    if known:
        warn(f"Skipped {counted(len(known), 'file')} that the corpus has: {listing(known, 30)}.")
    return new


def _already_there(cause: str) -> SourceError:
    cure = "Remove its documents first, or count it twice with {allow_duplicates}."
    return SourceError(cause, cure, allow_duplicates=True)
