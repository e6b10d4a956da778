"""Turn a pile of text into one DuckDB file of word statistics."""

from importlib.metadata import version

import lazy_loader

__version__ = version("wordstats")
# The names are in __init__.pyi. They load at first use, so `wordstats --help` waits for none.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
