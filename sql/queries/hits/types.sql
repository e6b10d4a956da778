-- One row for each type of token whose $attribute is $value, or else wholly matches $pattern.
-- reads: token_types
WITH valued AS (
    SELECT
        type_id,
        frequency,
        CASE $attribute
            WHEN 'word' THEN word
            WHEN 'form' THEN form
            WHEN 'lemma' THEN lemma
            WHEN 'pos' THEN pos
            ELSE relation
        END AS value
    FROM token_types
)

SELECT
    type_id,
    frequency
FROM valued
WHERE if($value::VARCHAR IS NULL, regexp_full_match(value, $pattern::VARCHAR), value = $value)
