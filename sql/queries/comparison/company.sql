-- One row for each positive cell among the shared words, under numbers that both corpora know.
-- reads: ppmi_cells vocabulary
-- given: shared_words
WITH numbered AS (
    SELECT
        vocabulary.word_id,
        shared_words.place,
        shared_words.is_context
    FROM shared_words
    INNER JOIN vocabulary ON shared_words.word = vocabulary.word
)

SELECT
    words.place,
    contexts.place AS context_place,
    ppmi_cells.ppmi
FROM ppmi_cells
INNER JOIN numbered AS words ON ppmi_cells.word_id = words.word_id
INNER JOIN numbered AS contexts ON ppmi_cells.context_id = contexts.word_id
WHERE contexts.is_context
