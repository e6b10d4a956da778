-- One row for each of the $k pairs of neighbours that cling together most.
-- reads: association
SELECT
    phrase,
    count::BIGINT AS count,
    npmi
FROM association
ORDER BY npmi DESC, phrase ASC
LIMIT $k
