"""How do the parties differ on "freedom", once the year is held equal? Run demo.py first."""

import wordstats
from wordstats.plots import save

corpus = wordstats.open("output/sotu.duckdb")
republicans, democrats = "party = 'Republican'", "party = 'Democratic'"
sides = {"where": republicans, "against": democrats, "control": "year"}
both = f"{republicans} OR {democrats}"

# How often each says it, which word each prefers, and the company that it keeps.
tables = {
    "rates": corpus.table("keyness", **sides, of="freedom|liberty|free"),
    "choice": corpus.table("shares", ["freedom", "liberty"], "party", both, control="year"),
    "company": corpus.table("contrast", "freedom", **sides, k=8, min_frequency=10),
    "meaning": corpus.table("meaning_change", **sides, words="freedom"),
}
for name, table in tables.items():
    print(table, end="\n\n")
    table.save(f"output/parties-{name}.docx", overwrite=True)
save(corpus.plot.contrast("freedom", **sides, k=12, min_frequency=10), "output/parties.png")
