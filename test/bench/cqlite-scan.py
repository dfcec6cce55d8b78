"""Scans bench.people with CQLite. Takes the data folder and the schema, and prints the outcome as JSON."""
import json
import sys
import time

import cqlite

start = time.perf_counter()
rows = scores = 0
with cqlite.open(sys.argv[1], schema=sys.argv[2]) as db:
    for row in db.execute_streaming('SELECT * FROM bench.people'):
        rows += 1
        scores += row['score']
print(json.dumps({'rows': rows, 'scores': scores, 'seconds': time.perf_counter() - start}))
