-- The typed word, if it $is_seen in the corpus or else if it is not.
-- given: typed_word
SELECT * FROM typed_word
WHERE (word_id IS NOT NULL) = $is_seen
