-- Nearly every plant is in stock, so the index on in_stock rules out almost nothing.
-- Under the result, see that most of the 300 rows were read, and the index as well.
SELECT id, name, kind, in_stock
FROM plants
WHERE in_stock = true;
