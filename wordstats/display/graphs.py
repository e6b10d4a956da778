"""A network of collocates as a file for Gephi or Cytoscape."""

from pathlib import Path

import polars as pl

from wordstats.corpus import Corpus, explained
from wordstats.disk.paths import PathLike, resolved
from wordstats.display.values import inert
from wordstats.display.writing import replacing
from wordstats.errors import SettingsError

SUFFIXES = (".graphml", ".gexf")


@explained
def save(corpus: Corpus, edges: pl.DataFrame, path: PathLike) -> Path:
    import networkx as nx  # slow to import

    target = resolved(path)
    if target.suffix.lower() not in SUFFIXES:
        raise SettingsError(f"A network is saved as .graphml or .gexf, not as {target.name!r}.")
    graph = nx.DiGraph()
    for word, context, count, log_dice in edges.iter_rows():
        graph.add_edge(inert(word), inert(context), count=count, log_dice=log_dice, weight=count)
    nx.set_node_attributes(graph, {word: word for word in graph}, "label")
    with replacing(target, corpus.contents.own_files) as draft:
        (nx.write_gexf if target.suffix.lower() == ".gexf" else nx.write_graphml)(graph, draft)
    return target
