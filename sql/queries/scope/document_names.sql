-- One row for each document that some rows name: its title, or else the name of its own file, or
-- else its first two metadata values and its id.
-- reads: documents
-- given: chosen
WITH described AS (
    SELECT
        doc_id,
        source_path,
        [unpack(COLUMNS('(?i)^(doc_id|title)$')::VARCHAR)] AS id_and_title,  -- noqa
        [unpack(left(COLUMNS(*)::VARCHAR, 30))] AS cells  -- noqa
    FROM documents
    WHERE doc_id IN (SELECT chosen.doc_id FROM chosen)
),

own_files AS (
    SELECT source_path FROM documents
    GROUP BY source_path
    HAVING count(*) = 1
)

SELECT
    described.doc_id,
    coalesce(
        nullif(described.id_and_title[2], ''),
        parse_filename(own_files.source_path),
        list_aggregate(described.cells[4:5], 'string_agg', ', ') || ' (' || described.doc_id || ')',
        'document ' || described.doc_id
    ) AS name
FROM described
LEFT JOIN own_files ON described.source_path = own_files.source_path
