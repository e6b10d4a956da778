-- Format 5 knows what the documents were when it was built, how they were read, and by which
-- version of wordstats.
-- reads: counters
SELECT
    *,
    NULL::VARCHAR AS digest_as_built,
    NULL::VARCHAR AS reading,
    NULL::VARCHAR AS built_with
FROM counters
