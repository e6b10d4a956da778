-- One row for each word that can fill each slot of each way to match a query. A way takes one
-- reading of every unit, as the digits of its number say. It needs a word in `named` of its slots.
-- given: query_options readings
WITH choices AS (
    SELECT
        unit,
        reading,
        size,
        count(word_id) = 0 AS is_any,
        row_number() OVER (PARTITION BY unit ORDER BY reading) - 1 AS digit
    FROM readings
    GROUP BY unit, reading, size
),

bases AS (
    SELECT
        query_options.unit,
        count(DISTINCT choices.digit) AS base,
        (product(base) OVER (ORDER BY query_options.unit) / greatest(base, 1))::BIGINT AS worth,
        (product(base) OVER ())::BIGINT AS ways
    FROM query_options
    LEFT JOIN choices ON query_options.unit = choices.unit
    GROUP BY query_options.unit
),

digits AS (
    SELECT
        *,
        unnest(range(ways)) AS way
    FROM bases
),

placed AS (
    SELECT
        digits.way,
        choices.unit,
        choices.reading,
        sum(choices.size) OVER (PARTITION BY digits.way ORDER BY choices.unit) - choices.size
            AS start,
        sum(choices.size) OVER (PARTITION BY digits.way) AS length,
        length - count_if(choices.is_any) OVER (PARTITION BY digits.way) AS named,
        max(digits.unit + choices.size) OVER () = 2 AS is_one_token
    FROM digits
    INNER JOIN choices
        ON digits.unit = choices.unit AND digits.way // digits.worth % digits.base = choices.digit
)

SELECT
    placed.way,
    (placed.start + readings.step)::INTEGER AS slot,
    placed.length::INTEGER AS length,
    placed.named,
    placed.is_one_token,
    readings.word_id,
    readings.type_id,
    readings.word,
    readings.frequency
FROM readings
INNER JOIN placed ON readings.unit = placed.unit AND readings.reading = placed.reading
WHERE readings.word_id IS NOT NULL
