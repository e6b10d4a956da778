-- Keep the options by which the first sources were read, as JSON.
-- reads: counters
UPDATE counters SET reading = coalesce(reading, $reading)
