-- Note what the documents were when the build ended, so that a later edit can be told; and
-- which version of wordstats built them.
-- reads: counters
UPDATE counters SET digest_as_built = $digest, built_with = $version
