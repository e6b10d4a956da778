-- One row for each stored setting.
-- reads: settings
SELECT
    name,
    value::VARCHAR AS value,
    requested::VARCHAR AS requested
FROM settings
