-- One row: how many documents have just the text of an earlier one. A short one may, by chance.
-- reads: documents segment_texts
WITH texts AS (
    SELECT
        doc_id,
        sum(hash(text)::HUGEINT) AS fingerprint
    FROM segment_texts
    WHERE token_count > 0
    GROUP BY doc_id
)

SELECT count(*) - count(DISTINCT texts.fingerprint) AS repeats
FROM texts
INNER JOIN documents ON texts.doc_id = documents.doc_id
WHERE documents.token_count >= 50
