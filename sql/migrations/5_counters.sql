-- Format 5 can tell whether the documents have changed since the build. An older file cannot.
-- reads: counters
SELECT
    *,
    NULL::VARCHAR AS digest_as_built
FROM counters
