-- One row: the tokens that the open attempts would read in the next $reach.
-- reads: attempts
SELECT coalesce(sum(least(stop - position - tokens_read, $reach)), 0) AS tokens
FROM attempts
WHERE state > 0 AND position + tokens_read < stop
