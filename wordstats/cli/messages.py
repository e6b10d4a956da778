"""What every command shares: errors without tracebacks, plain warnings, and a clean stop."""

import io
import signal
import sys
import threading
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from wordstats.display.values import as_command, inert
from wordstats.errors import WordstatsError, WordstatsWarning
from wordstats.errors.cures import Message, Terms


def tell(message: str) -> None:
    click.echo(inert(message), err=True)


class _Flags(Terms):
    def __init__(self, ctx: click.Context) -> None:
        self._file = ctx.meta.get("file", "FILE")
        parameters = ctx.meta["command"].params if "command" in ctx.meta else []
        self._arguments = {p.name: p for p in parameters if isinstance(p, click.Argument)}

    def option(self, name: str) -> str:
        if name in self._arguments:
            return self._arguments[name].human_readable_name
        return "`-k`" if name == "k" else f"`--{name.replace('_', '-')}`"

    def choice(self, name: str, value: Any) -> str:
        return f"`{_as_typed(name, value)}`"

    def call(self, method: str, values: Mapping[str, Any]) -> str:
        if method == "cql":
            return "`--cql`"
        files = "INPUT -o FILE" if method == "build" else as_command([self._file])
        flags = [_as_typed(name, value) for name, value in values.items()]
        return f"`{' '.join(['wordstats', method.replace('_', '-'), files, *flags])}`"


def _as_typed(name: str, value: Any) -> str:
    flag = "reference" if name == "against" and isinstance(value, Path) else name.replace("_", "-")
    if isinstance(value, bool):
        return f"--{flag}" if value else f"--no-{flag}"
    text = ",".join(value) if isinstance(value, list) else "none" if value is None else str(value)
    return f"--{flag} {as_command([text])}"


def _worded(message: object, ctx: click.Context) -> str:
    return message.worded(_Flags(ctx)) if isinstance(message, Message) else str(message)


def _with_notes(message: str, error: BaseException) -> str:
    return " ".join([message, *getattr(error, "__notes__", ())])


@contextmanager
def plainly_reported(ctx: click.Context) -> Iterator[None]:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    if threading.current_thread() is threading.main_thread():
        # So that `kill` tidies up, as Ctrl-C does.
        before = signal.signal(signal.SIGTERM, signal.default_int_handler)
        ctx.call_on_close(lambda: signal.signal(signal.SIGTERM, before))
    with warnings.catch_warnings():
        warnings.simplefilter("always", WordstatsWarning)
        warnings.showwarning = lambda said, *_, **__: tell(f"Warning: {_worded(said, ctx)}")
        try:
            yield
        except BrokenPipeError:
            raise  # click ends quietly
        except (WordstatsError, OSError) as error:
            raise click.ClickException(inert(_with_notes(_worded(error, ctx), error))) from error
        except KeyboardInterrupt as interrupt:
            tell(inert(_with_notes("Interrupted. No corpus was left half-changed.", interrupt)))
            ctx.exit(130)
