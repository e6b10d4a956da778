"""Turn a pile of text into one DuckDB file of word statistics."""

from importlib.metadata import version

from wordstats import spark
from wordstats.api import Corpus, build, dictionary, open, preview
from wordstats.building.progress import Progress
from wordstats.errors import (
    CorpusFileError,
    EmptyCorpusError,
    MissingExtraError,
    QueryError,
    ResourceError,
    SettingsError,
    SourceError,
    UnknownWordError,
    WordstatsError,
    WordstatsWarning,
)
from wordstats.settings import Settings
from wordstats.syntax.cql import cql

__version__ = version("wordstats")
__all__ = [
    "Corpus",
    "CorpusFileError",
    "EmptyCorpusError",
    "MissingExtraError",
    "Progress",
    "QueryError",
    "ResourceError",
    "Settings",
    "SettingsError",
    "SourceError",
    "UnknownWordError",
    "WordstatsError",
    "WordstatsWarning",
    "build",
    "cql",
    "dictionary",
    "open",
    "preview",
    "spark",
]
