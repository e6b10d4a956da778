"""Where do occupations lie between rich and poor, before and after 1945? Run demo.py first."""

import wordstats
from wordstats.plots import save

corpus = wordstats.open("output/sotu.duckdb")
rich = ["rich", "wealthy", "wealth", "prosperous", "fortune", "luxury"]
poor = ["poor", "poverty", "needy", "destitute", "impoverished", "hungry"]
# Merchants are left out: their lines show that most are of the merchant marine.
occupations = ["manufacturer*", "farmer*", "soldier*", "worker*", "teacher*"]
era = "CASE WHEN year < 1945 THEN 'before 1945' ELSE 'since 1945' END AS era"

# If the whole text moved, an occupation could move with it and mean nothing by that.
print(corpus.table("scale", rich, poor, group_by=era), end="\n\n")
print(corpus.table("scale", rich, poor, occupations, era))
save(corpus.plot.scale(rich, poor, occupations, era), "output/occupations.png")
