-- One row for each document that some rows name: its title, or else the name of its own file, or
-- else its first two metadata values. Those get its id too, unless few enough others show that
-- none has the same.
-- reads: documents
-- given: chosen
WITH described AS (
    SELECT
        doc_id,
        source_path,
        [unpack(COLUMNS('(?i)^(doc_id|title)$')::VARCHAR)] AS id_and_title,  -- noqa
        [unpack(left(COLUMNS(*)::VARCHAR, 30))] AS cells  -- noqa
    FROM documents
    WHERE
        doc_id IN (SELECT chosen.doc_id FROM chosen)
        OR (SELECT count(every.doc_id) <= 1000 FROM documents AS every)
),

labelled AS (
    SELECT
        *,
        CASE
            WHEN try_cast(cells[4] AS DOUBLE) IS NULL THEN concat_ws(', ', cells[4], cells[5])
            ELSE concat_ws(', ', cells[5], cells[4])
        END AS label,
        count(*) OVER (PARTITION BY cells[4:5]) = 1
        AND count(*) OVER () = (SELECT count(*) FROM documents) AS is_unique
    FROM described
),

own_files AS (
    SELECT source_path FROM documents
    GROUP BY source_path
    HAVING count(*) = 1
)

SELECT
    labelled.doc_id,
    coalesce(
        nullif(labelled.id_and_title[2], ''),
        parse_filename(own_files.source_path),
        nullif(labelled.label, '')
        || CASE WHEN labelled.is_unique THEN '' ELSE ' (' || labelled.doc_id || ')' END,
        'document ' || labelled.doc_id
    ) AS name
FROM labelled
LEFT JOIN own_files ON labelled.source_path = own_files.source_path
