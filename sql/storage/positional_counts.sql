-- One row for each word with each context at an offset of -2, -1, 1 or 2 that the window has.
-- Only the $words commonest words are rows, and the $contexts commonest are contexts. Here
-- word_id and context_id number the rows and columns from 0, in the matrix's order.
-- reads: counted_pairs vocabulary
WITH places AS (
    SELECT
        word_id,
        is_context,
        (row_number() OVER (ORDER BY frequency DESC, word ASC) - 1)::INTEGER AS place
    FROM vocabulary
    WHERE kept
    QUALIFY place < $words
),

tallies AS (
    SELECT
        left_id,
        right_id,
        distance,
        sum(count::DOUBLE) AS count
    FROM counted_pairs
    WHERE distance <= 2
    GROUP BY left_id, right_id, distance
),

near_pairs AS MATERIALIZED (
    SELECT
        lefts.place AS left_place,
        rights.place AS right_place,
        lefts.is_context AS left_is_context,
        rights.is_context AS right_is_context,
        tallies.distance,
        tallies.count
    FROM tallies
    INNER JOIN places AS lefts ON tallies.left_id = lefts.word_id
    INNER JOIN places AS rights ON tallies.right_id = rights.word_id
)

SELECT
    left_place AS word_id,
    4 * right_place + distance - 1 AS context_id,
    count AS units
FROM near_pairs
WHERE right_is_context AND right_place < $contexts AND $direction <> 'left'
UNION ALL
SELECT
    right_place AS word_id,
    4 * left_place + distance + 1 AS context_id,
    count AS units
FROM near_pairs
WHERE left_is_context AND left_place < $contexts AND $direction <> 'right'
