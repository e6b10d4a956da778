-- The columns of a relation that needs the text, and an error in place of its rows:
-- an empty result would read as "this word never occurs".
-- reads: parameters
-- given: relation
WITH refusal AS (
    SELECT TRUE AS present FROM parameters
    WHERE
        CASE
            WHEN keep_text THEN TRUE
            ELSE error('This needs the text, and the corpus was built without it. See keep_text.')
        END
)

SELECT relation.*
FROM refusal
LEFT JOIN relation ON refusal.present
