-- One row for each type of token, with its word, form, lemma or tag, as $by says.
-- defines: type_labels
-- reads: token_types
SELECT
    type_id,
    coalesce(
        CASE $by WHEN 'word' THEN word WHEN 'form' THEN form WHEN 'lemma' THEN lemma ELSE pos END,
        '_'
    ) AS label
FROM token_types
