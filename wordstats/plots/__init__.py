"""Charts, with Altair. `corpus.plot` is a `Plots`."""

from wordstats.plots.charts import Plots
from wordstats.plots.saving import save

__all__ = ["Plots", "save"]
