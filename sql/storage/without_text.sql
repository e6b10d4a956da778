-- The columns of a relation that needs the text, and an error in place of its rows:
-- an empty result would read as "this word never occurs".
-- reads: parameters
-- given: relation
WITH refusal AS (
    SELECT TRUE AS present FROM parameters
    WHERE
        CASE
            WHEN keep_text THEN TRUE
            ELSE error('This corpus was built without keep_text: it holds no text or tokens.')
        END
)

SELECT relation.*
FROM refusal
LEFT JOIN relation ON refusal.present
