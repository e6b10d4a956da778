from . import spark
from .api import Corpus, build, dictionary, open, preview
from .building.progress import Progress
from .errors import (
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
from .settings import Settings
from .syntax.cql import cql

__version__: str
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
