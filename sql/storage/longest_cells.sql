-- One row for each column of metadata: about how many words its cells have, on average and at most,
-- and whether one is an e-mail address.
-- reads: documents
WITH cells AS (
    UNPIVOT (SELECT COLUMNS(* EXCLUDE (source_path))::VARCHAR FROM documents)  -- noqa: PRS
    ON COLUMNS(*) INTO NAME name VALUE cell
),

sized AS (
    SELECT
        name,
        1 + len(regexp_extract_all(cell, '\s+|[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]{2}'))
            AS words,
        regexp_full_match(trim(cell), '[^@\s]+@[^@\s]+\.\w+') AS is_email
    FROM cells
    WHERE cell <> ''
)

SELECT
    name,
    avg(words) AS mean_words,
    max(words) AS most_words,
    bool_or(is_email) AS has_email
FROM sized
GROUP BY name
