-- What is wrong with a word that has to be in the matrix. With $is_context, it must be a column.
-- given: asked_word
SELECT
    'problem' AS name,
    format(
        '''{}'' has the frequency {}, but this corpus has no counts of its company: it is too '
        || 'rare, a stop word or no context. The relation settings has the rules.', word, frequency
    ) AS value
FROM asked_word
WHERE NOT kept OR ($is_context AND NOT is_context)
