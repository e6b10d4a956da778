-- Format 5 keeps samples. Each name of an older file is a sample of its labelled lines.
-- reads: stored_labels
SELECT
    name,
    row_number() OVER (PARTITION BY name ORDER BY md5(line)) AS number,
    line,
    any_value(doc_id) AS doc_id,
    sum(weight) AS weight,
    any_value(stratum) AS stratum,
    NULL::VARCHAR AS query,
    NULL::VARCHAR AS selection,
    NULL::VARCHAR[] AS choices
FROM stored_labels
GROUP BY name, line
