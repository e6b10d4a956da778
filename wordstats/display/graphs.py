"""A network of collocates as a file for Gephi or Cytoscape."""

import io
import re

import polars as pl

from wordstats.corpus import Corpus, explained
from wordstats.disk.paths import PathLike, resolved
from wordstats.display.values import inert
from wordstats.display.writing import write_editable

SUFFIXES = (".graphml", ".gexf")


@explained
def save(corpus: Corpus, edges: pl.DataFrame, path: PathLike, overwrite: bool) -> None:
    import networkx as nx  # slow to import

    target = resolved(path)
    graph = nx.DiGraph()
    for word, context, count, log_dice in edges.iter_rows():
        graph.add_edge(inert(word), inert(context), count=count, log_dice=log_dice, weight=count)
    nx.set_node_attributes(graph, {word: word for word in graph}, "label")
    write = nx.write_gexf if target.suffix.lower() == ".gexf" else nx.write_graphml
    write(graph, content := io.BytesIO())
    # With the day in it, the same network would seem edited tomorrow.
    undated = re.sub(rb'<meta lastmodifieddate="[^"]*"', b"<meta", content.getvalue())
    write_editable(target, undated, corpus.contents.own_files, overwrite)
