"""What a piece of SQL really reads, to hold against what its file declares."""

import re


def tables_read(text):
    code = re.sub(r"--.*|'[^']*'|DISTINCT FROM", "", text)
    named = re.findall(r"\b(?:FROM|JOIN|USING|UPDATE|INTO)\s+([a-z_]+)\b(?![(.])", code)
    return set(named) - set(re.findall(r"(\w+) AS (?:NOT )?(?:MATERIALIZED )?\(", code))
