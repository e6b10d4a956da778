"""The questions that a corpus file answers by itself, made from the methods' own files in sql/."""

from wordstats.query.macros.calls import call_for
from wordstats.query.macros.storing import store, store_families
from wordstats.query.macros.views import views

__all__ = ["call_for", "store", "store_families", "views"]
