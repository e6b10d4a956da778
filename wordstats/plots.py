"""Charts, with Altair. `corpus.plot` is a `Plots`."""

from wordstats.ui.plots.charts import Plots
from wordstats.ui.plots.saving import save

__all__ = ["Plots", "save"]
