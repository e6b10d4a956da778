-- The typed segments, with the clauses that were found in the text of those that store none.
-- reads: found_clauses typed_segments
SELECT
    typed_segments.* EXCLUDE (clause_starts),  -- noqa: RF02
    coalesce(typed_segments.clause_starts, found_clauses.clause_starts) AS clause_starts
FROM typed_segments
LEFT JOIN found_clauses ON typed_segments.segment_id = found_clauses.segment_id
