-- The tables that are filled a batch at a time. Every other table is the result of one step.
CREATE SCHEMA internal;

CREATE TABLE internal.counters AS
SELECT
    uuid()::VARCHAR AS file_id,
    0::BIGINT AS next_doc_id,
    0::BIGINT AS next_segment_id,
    0::BIGINT AS next_word_id,
    NULL::VARCHAR AS digest_as_built,
    NULL::VARCHAR AS reading,
    NULL::VARCHAR AS built_with;

CREATE TABLE IF NOT EXISTS documents (doc_id BIGINT, source_path VARCHAR, token_count BIGINT);

CREATE TABLE internal.source_files (
    first_doc_id BIGINT,
    last_doc_id BIGINT,
    source_path VARCHAR,
    path_digest VARCHAR,
    content_digest VARCHAR
);

CREATE TABLE internal.segment_texts (  -- noqa: PRS
    doc_id BIGINT,
    segment_id BIGINT,
    token_count BIGINT,
    -- Compressing the text would save a tenth of the file, and slow every build and concordance.
    text VARCHAR USING COMPRESSION uncompressed,
    ending VARCHAR,
    given_tokens VARCHAR[],
    -- The character that each token starts at, from 0, and how many it takes.
    starts INTEGER[],
    lengths INTEGER[]
);

-- A layer is a list with an item for each token. Where nothing is annotated, it is NULL.
CREATE TABLE internal.tokens_by_id (
    doc_id BIGINT,
    segment_id BIGINT,
    word_ids INTEGER[],
    clause_starts INTEGER[],
    type_ids INTEGER[],
    heads INTEGER[],
    -- Punctuation takes no position. A mark has that of the token after it.
    marks STRUCT(position INTEGER, form VARCHAR, tag VARCHAR)[]
);

-- Each sentence as its parser gave it, so that no change has to parse it again.
CREATE TABLE internal.segment_parses (
    doc_id BIGINT,
    segment_id BIGINT,
    parser VARCHAR,
    parse STRUCT(
        form VARCHAR, lemma VARCHAR, pos VARCHAR, head INTEGER, relation VARCHAR,
        start INTEGER, stop INTEGER, tag VARCHAR, feats VARCHAR, entity VARCHAR
    )[]
);

-- Each distinct way that a token is annotated. Its ids are never those of words. Where a parser
-- split a word, `written` is the whole of it and `part` says which, as in 1/2.
CREATE TABLE internal.annotation_types (
    type_id INTEGER,
    word VARCHAR,
    form VARCHAR,
    lemma VARCHAR,
    pos VARCHAR,
    relation VARCHAR,
    tag VARCHAR,
    feats VARCHAR,
    entity VARCHAR,
    written VARCHAR,
    part VARCHAR,
    frequency BIGINT
);

CREATE TABLE IF NOT EXISTS vocabulary (
    word_id INTEGER,
    word VARCHAR,
    frequency BIGINT,
    document_count BIGINT,
    kept BOOLEAN,
    is_context BOOLEAN
);

-- Filled only in a corpus without its text.
CREATE TABLE internal.pairs_by_id (
    left_id INTEGER, right_id INTEGER, distance SMALLINT, count BIGINT
);

CREATE TABLE internal.cooccurrence_by_id (word_id INTEGER, context_id INTEGER, units DOUBLE);

-- The lines of each sample, in the order drawn. A line is a stretch of a document's characters.
-- query, selection and choices are the same in all the rows of a sample.
CREATE TABLE internal.sample_lines (
    name VARCHAR,
    number BIGINT,
    line VARCHAR,
    doc_id BIGINT,
    weight DOUBLE,
    stratum VARCHAR,
    query VARCHAR,
    selection VARCHAR,
    choices VARCHAR[]
);

CREATE TABLE internal.stored_labels (
    name VARCHAR,
    line VARCHAR,
    doc_id BIGINT,
    label VARCHAR,
    weight DOUBLE,
    stratum VARCHAR,
    coder VARCHAR
);
