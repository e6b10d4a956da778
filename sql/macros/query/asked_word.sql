-- One row: the entry of the one word that is asked for, if the query is no more than that.
-- reads: vocabulary
-- given: query_options query_slots
SELECT vocabulary.* FROM vocabulary
WHERE vocabulary.word = (
    SELECT min(query_options.word) FROM query_options
    WHERE query_options.is_wild OR query_options.word IN (SELECT known.word FROM query_slots AS known)  -- noqa
    HAVING
        count(*) = 1
        AND NOT bool_or(query_options.is_wild)
        AND (SELECT bool_and(query_slots.is_one_token) FROM query_slots)
)
