-- The index on name finds a start, in any letter case.
-- Under the result, see how few of the 300 rows were read.
SELECT id, name, kind, height_cm, price, seasons
FROM plants
WHERE name LIKE 'mo%';
