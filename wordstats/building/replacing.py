"""Give a finished build its name. A corpus that it replaces is kept if it holds anyone's work."""

import hashlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from wordstats.db import file, migrations, schema
from wordstats.db.opening import open_store, stores_at
from wordstats.db.resources import Resources
from wordstats.db.runner import Runner
from wordstats.db.statements import Fragment, Query, sql, table
from wordstats.disk.paths import shown
from wordstats.errors import CorpusFileError, warn
from wordstats.syntax.columns import OWN_COLUMNS, quoted


def check_target(target: Path, overwrite: bool) -> None:
    file.check_writable(target)
    migrations.check_name(target.name.split(".")[0])
    if target.exists():
        with _reading(target):
            if not overwrite:
                raise CorpusFileError(
                    f"{target} already exists.",
                    "Replace it with {overwrite}, or add more text to it.",
                    overwrite=True,
                )


def documents_digest(runner: Runner) -> str:
    """`update` changes their lengths, and can be run again."""
    return _digest(runner, table("documents"), "* EXCLUDE (token_count)")


def move_into_place(draft: Path, target: Path, overwrite: bool) -> None:
    # The build took a while, and someone else may have come to the name since.
    check_target(target, overwrite)
    work: dict[str, str] = {}
    if target.exists():
        with _reading(target) as runner:
            work = _work_in(runner)
            everything = repr([work, _digest(runner, table("documents"))]).encode()
        draft.chmod(target.stat().st_mode)
    for store in stores_at(target):
        store.close(because="was replaced by a new build")
    log = target.with_name(f"{target.name}.wal")
    if log.exists() and target.exists():
        # The log is part of the old corpus: fold it in, so a kill just now loses nothing.
        with file.connect(target, write=True) as old:
            old.checkpoint()
    log.unlink(missing_ok=True)
    try:
        if work:
            # The same work gets the same name, so a script that is run again leaves one such file.
            aside = target.with_stem(
                f"{target.stem}-old-{hashlib.sha256(everything).hexdigest()[:8]}"
            )
            _set_aside(target, aside, draft)
            warn(f"The old corpus has {', '.join(work)}, so it is kept as {shown(aside)}.")
        else:
            draft.replace(target)
    except PermissionError as error:
        raise CorpusFileError(
            f"Cannot replace {target}: it is locked by another program or protected. Close it."
        ) from error


def _set_aside(target: Path, aside: Path, draft: Path) -> None:
    if aside.exists():
        with _reading(aside) as earlier, _reading(target) as later:
            has_other_work = _work_in(earlier) != _work_in(later)
        if has_other_work:
            raise CorpusFileError(f"{aside} is in the way, and was worked on since. Rename it.")
    target.replace(aside)
    try:
        draft.replace(target)
    except OSError:
        aside.replace(target)
        raise


@contextmanager
def _reading(path: Path) -> Iterator[Runner]:
    """Raises unless it is a corpus that no other program is writing."""
    if opened := stores_at(path):
        with opened[0].runner(whatever_text=True) as runner:
            yield runner
        return
    with closing(open_store(path, False, Resources())) as store, store.runner(True) as runner:
        yield runner


def _work_in(runner: Runner) -> dict[str, str]:
    """What building again would not bring back, each with a digest."""
    work = {}
    if runner.count(table("sample_lines")):
        work["samples"] = "".join(
            _digest(runner, table(n)) for n in ("sample_lines", "stored_labels")
        )
    built, now = runner.row(table("counters"))["digest_as_built"], documents_digest(runner)
    if built is None and len(runner.column_types(table("documents"))) > len(OWN_COLUMNS):
        work["metadata that may have been corrected"] = now
    elif built not in (None, now):
        work["changes to its documents or their metadata"] = now
    own = []
    for place, name, kind, comment, definition in runner.run(sql("storage/definitions")):
        if place not in ("main", "internal") or not schema.is_ours(name, comment, kind):
            rows = Query("own_table", f"FROM {quoted(place)}.{quoted(name)}")
            own.append([definition, kind == "table" and _digest(runner, rows)])
    return work | ({"tables or views of your own": repr(own)} if own else {})


def _digest(runner: Runner, relation: Query, columns: str = "*") -> str:
    return str(
        runner.row(sql("storage/digest", relation=relation, columns=Fragment(columns)))["digest"]
    )
