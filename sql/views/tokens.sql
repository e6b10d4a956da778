-- One row for each token. They come from the index, so those of one word are found at once.
-- defines: tokens
-- reads: postings segment_texts vocabulary
SELECT
    segment_texts.doc_id,
    postings.segment_id,
    postings.position::BIGINT AS position,
    vocabulary.word
FROM postings
INNER JOIN vocabulary ON postings.word_id = vocabulary.word_id
INNER JOIN segment_texts ON postings.segment_id = segment_texts.segment_id
