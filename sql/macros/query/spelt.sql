-- One value: $text as this corpus spells its words. DuckDB's lower() has no final sigma.
SELECT
    CASE
        WHEN $lowercase
            THEN lower(regexp_replace(
                translate(nfc_normalize($text::VARCHAR), $characters, $replacements),
                '(\pL\pM*)Σ($|\PL)', '\1ς\2', 'g'
            ))
        ELSE translate(nfc_normalize($text::VARCHAR), $characters, $replacements)
    END AS whole
