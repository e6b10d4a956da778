"""The periods of the addresses, and the words that rose and fell. Run demo.py first."""

import wordstats
from wordstats.plots import save

corpus = wordstats.open("output/sotu.duckdb")

print(corpus.table("periods", "year"), end="\n\n")
# Rule, Cointet and Bearman (2015) cut the addresses up to 2014 in two, at 1917.
print(corpus.table("periods", "year", k=2, where="year <= 2014"), end="\n\n")
for shape in ("rises", "falls", "jumps", "drops"):
    print(corpus.table("trends", "year", shape=shape, k=5), end="\n\n")

save(corpus.plot.periods("year"), "output/periods.png")
save(corpus.plot.trends("year"), "output/trends.png")
