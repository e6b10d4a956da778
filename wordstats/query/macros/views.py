"""The views for someone who has only the file: lines to filter, and questions to paste."""

from wordstats.db.runner import Runner
from wordstats.db.statements import Fragment, Query, sql, table
from wordstats.db.writing import literal
from wordstats.query.macros.calls import call
from wordstats.settings import Settings
from wordstats.syntax import plain
from wordstats.syntax.columns import quoted

_WIDTH = 8


def views(runner: Runner, settings: Settings) -> dict[str, Query]:
    tokens = sql("macros/answer/placed_tokens", token_spans=sql("queries/hits/token_spans"))
    cut = sql(
        "queries/reading/cut_lines", hits_in_segments=tokens, width=_WIDTH, other=Fragment("NULL")
    )
    names = sql("queries/scope/document_names", chosen=table("documents"))
    lines = sql("macros/answer/token_lines", cut_lines=cut, document_names=names)
    asked = _examples(runner, settings)
    return {
        "lines": lines if settings.has_text else sql("storage/without_text", relation=lines),
        "examples": sql(
            "macros/example_rows", questions=list(asked), statements=list(asked.values())
        ),
    }


def _examples(runner: Runner, settings: Settings) -> dict[str, str]:
    """With this corpus's own words and columns, and only those that it can answer."""
    asked = {"Which words are there?": "FROM vocabulary ORDER BY frequency DESC LIMIT 20"}
    for (word,) in runner.run(sql("queries/summary/example_word")):
        query = plain.escaped(word)
        asked["How often does a word occur?"] = call("frequency", query)
        asked["Which words go with it?"] = call("collocates", query, k=20)
        if runner.count(table("word_families")):
            asked["Which words are used like it?"] = call("most_similar", query, k=10)
        if not settings.has_text:
            break
        asked["Where does it occur?"] = call("concordance", query, k=20)
        asked["Which words start with a?"] = call("word_list", "a*", k=20)
        for column, value in runner.run(sql("macros/example_column")):
            among = f"{quoted(column)}::VARCHAR = {literal(value)}"
            asked["How often in each group?"] = call("frequency", query, group_by=column)
            asked["Which words set one group apart?"] = call("keyness", among, k=20)
    return asked
