-- Pairs of unknown words, outside the window, or without a count.
-- reads: pairs_by_id parameters vocabulary
SELECT pairs_by_id.*
FROM pairs_by_id
CROSS JOIN parameters
WHERE
    pairs_by_id.count < 1
    OR pairs_by_id.distance NOT BETWEEN 1 AND parameters.window_size
    OR pairs_by_id.left_id NOT IN (SELECT vocabulary.word_id FROM vocabulary)
    OR pairs_by_id.right_id NOT IN (SELECT vocabulary.word_id FROM vocabulary)
