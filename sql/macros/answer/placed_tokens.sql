-- One row for each token, as a hit in its segment.
-- reads: postings vocabulary
-- given: token_spans
SELECT
    token_spans.*,
    vocabulary.word,
    postings.position,
    1 AS length,
    postings.position AS slot,
    1 AS slots
FROM postings
INNER JOIN vocabulary ON postings.word_id = vocabulary.word_id
INNER JOIN token_spans ON postings.segment_id = token_spans.segment_id
