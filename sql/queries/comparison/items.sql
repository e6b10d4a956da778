-- One row for each word, phrase or category that is compared, laid out as the vocabulary is.
-- given: item_counts
SELECT
    (row_number() OVER (ORDER BY word) - 1)::INTEGER AS word_id,
    word,
    sum(count) >= $min_count AND word NOT IN (SELECT unnest($stop_words::VARCHAR[])) AS kept
FROM item_counts
GROUP BY word
