-- One row for each stored setting.
SELECT
    name,
    value::VARCHAR AS value,
    requested::VARCHAR AS requested
FROM settings
