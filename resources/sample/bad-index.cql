-- Nearly every plant is in stock, so the index on in_stock rules out almost nothing.
-- Press Explain analyze to see what a cluster would read, and what to do about it.
SELECT id, name, kind, in_stock
FROM plants
WHERE in_stock = true;
