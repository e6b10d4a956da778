-- Forget the pairs that stand further apart than $window.
DELETE FROM pairs_by_id
WHERE distance > $window
