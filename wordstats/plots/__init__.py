"""Charts, with Altair, and the report that is made of them."""

from wordstats.plots.saving import save

__all__ = ["save"]
