-- Format 5 knows what the documents were when it was built, and how they were read.
-- reads: counters
SELECT
    *,
    NULL::VARCHAR AS digest_as_built,
    NULL::VARCHAR AS reading
FROM counters
