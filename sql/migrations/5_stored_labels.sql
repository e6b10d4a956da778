-- Format 5 knows who gave each label.
-- reads: stored_labels
SELECT
    *,
    'unnamed' AS coder
FROM stored_labels
