"""The questions. Each takes the same four steps, and each step has a folder:

    scope    where, against, group_by, across  ->  documents, each with its group and source
    hits     a query, within a scope           ->  places in the text
    counts   hits, or their contexts           ->  a count for each row and source
    answer   counts                            ->  scores, intervals, tests, order

The other folders are families of questions. sql/queries/ has the same folders.
"""
