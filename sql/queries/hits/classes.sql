-- One row for each class of token, with the tests in which it is an exception.
-- given: type_classes
SELECT DISTINCT
    class,
    tests
FROM type_classes
ORDER BY class
