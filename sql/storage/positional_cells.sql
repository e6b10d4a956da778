-- One row for each word with each context at an offset of -2, -1, 1 or 2 that the window has.
-- value = sqrt(count) / (row_total * column_total ^ 0.75) ^ 0.25. Only the $contexts commonest
-- words are contexts. Rows and columns are numbered from 0, in the matrix's order.
-- reads: pairs_by_id vocabulary
WITH places AS (
    SELECT
        word_id,
        is_context,
        (row_number() OVER (ORDER BY frequency DESC, word ASC) - 1)::INTEGER AS place
    FROM vocabulary
    WHERE kept
),

near_pairs AS NOT MATERIALIZED (
    SELECT
        lefts.place AS left_place,
        rights.place AS right_place,
        lefts.is_context AS left_is_context,
        rights.is_context AS right_is_context,
        pairs_by_id.distance,
        pairs_by_id.count::FLOAT AS count
    FROM pairs_by_id
    INNER JOIN places AS lefts ON pairs_by_id.left_id = lefts.word_id
    INNER JOIN places AS rights ON pairs_by_id.right_id = rights.word_id
    WHERE pairs_by_id.distance <= 2
),

cells AS MATERIALIZED (
    SELECT
        left_place AS row_number,
        4 * right_place + distance - 1 AS column_number,
        count
    FROM near_pairs
    WHERE right_is_context AND right_place < $contexts AND $direction <> 'left'
    UNION ALL
    SELECT
        right_place AS row_number,
        4 * left_place + distance + 1 AS column_number,
        count
    FROM near_pairs
    WHERE left_is_context AND left_place < $contexts AND $direction <> 'right'
),

row_totals AS (
    SELECT
        row_number,
        sum(count) ** 0.25 AS divisor
    FROM cells
    GROUP BY row_number
),

column_totals AS (
    SELECT
        column_number,
        (sum(count) ** 0.75) ** 0.25 AS divisor
    FROM cells
    GROUP BY column_number
)

SELECT
    cells.row_number,
    cells.column_number,
    (sqrt(cells.count) / (row_totals.divisor * column_totals.divisor))::FLOAT AS value
FROM cells
INNER JOIN row_totals ON cells.row_number = row_totals.row_number
INNER JOIN column_totals ON cells.column_number = column_totals.column_number
