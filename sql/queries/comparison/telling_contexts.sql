-- One row for each word: the $k contexts that most mark its use on each side. Near the word, such a
-- context is twice as common as it is on the other side, and as it is anywhere on its own.
-- reads: association vocabulary
-- given: source_words
WITH anywhere AS (
    SELECT
        word_id,
        sum(count * (1 - group_id)) / sum(sum(count * (1 - group_id))) OVER () AS target_rate,
        sum(count * group_id) / sum(sum(count * group_id)) OVER () AS reference_rate
    FROM source_words
    GROUP BY word_id
),

rates AS (
    SELECT
        association.row_id,
        vocabulary.word,
        association.log_likelihood,
        association.count / association.column_total AS ours,
        (association.row_total - association.count)
        / (association.grand_total - association.column_total) AS theirs,
        ours > 2 * greatest(theirs, anywhere.target_rate) AS marks_target,
        theirs > 2 * greatest(ours, anywhere.reference_rate) AS marks_reference
    FROM association
    INNER JOIN vocabulary ON association.context_id = vocabulary.word_id
    INNER JOIN anywhere ON association.context_id = anywhere.word_id
    WHERE vocabulary.is_context AND association.row_total > 0
)

SELECT
    row_id,
    list_slice(list(word ORDER BY log_likelihood DESC, word ASC) FILTER (marks_target), 1, $k)
        AS contexts,
    list_slice(list(word ORDER BY log_likelihood DESC, word ASC) FILTER (marks_reference), 1, $k)
        AS other_contexts
FROM rates
GROUP BY row_id
