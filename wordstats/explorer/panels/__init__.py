"""Each table of the explorer, as a function of the address. A module adds its own to PANELS."""

from wordstats.explorer.panels import comparing, concepts, corpus, time, word

__all__ = ["comparing", "concepts", "corpus", "time", "word"]
