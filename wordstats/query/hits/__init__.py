"""Step 2, hits: from a query to its places in the text. `find` is the only way there."""

from wordstats.query.hits.finding import Hits, find
from wordstats.query.hits.queries import Asked, is_frame, read, read_each

__all__ = ["Asked", "Hits", "find", "is_frame", "read", "read_each"]
