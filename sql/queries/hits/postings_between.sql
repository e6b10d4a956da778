-- The tokens that come after the word $previous_id and before $next_id. NULL stands for any word.
-- reads: postings
SELECT * FROM postings
WHERE
    ($previous_id::UTINYINT IS NULL OR previous_id = $previous_id::UTINYINT)
    AND ($next_id::UTINYINT IS NULL OR next_id = $next_id::UTINYINT)
