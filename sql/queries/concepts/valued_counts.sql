-- Those of the terms' counts that a scale has a value for, each with its weight in a score.
-- given: term_counts term_values
SELECT
    term_counts.*,
    term_values.term_id,
    term_values.value::DOUBLE AS value,
    term_counts.count * term_values.weight AS weight
FROM term_counts
INNER JOIN term_values ON term_counts.term = term_values.term
