-- One row for each number of parts that a parser split one of $words into, with their usual forms.
-- reads: annotation_types
WITH parts AS (
    SELECT
        written,
        part,
        arg_max(form, frequency) AS form
    FROM annotation_types
    WHERE written IN (SELECT unnest($words::VARCHAR[]))
    GROUP BY written, part
)

SELECT
    written,
    list(form ORDER BY part) AS forms
FROM parts
GROUP BY written, split_part(part, '/', 2)
HAVING count(*) = split_part(any_value(part), '/', 2)::INTEGER
ORDER BY ALL
