CREATE TYPE IF NOT EXISTS travel.route (
    stops frozen<list<frozen<stop>>>
);
CREATE TYPE IF NOT EXISTS travel.unit (
    name text
);
CREATE TABLE IF NOT EXISTS travel.trips (
    k frozen<tuple<frozen<"Key">>> PRIMARY KEY,
    route frozen<route>,
    unit frozen<unit>,
    fares map<text, frozen<fare>>
) WITH ID = 00c6f7d0-63a2-11f5-9375-77b2beaf715f
    AND additional_write_policy = '99p'
    AND allow_auto_snapshot = true
    AND bloom_filter_fp_chance = 0.01
    AND caching = {'keys': 'ALL', 'rows_per_partition': 'NONE'}
    AND cdc = false
    AND comment = ''
    AND compaction = {'class': 'org.apache.cassandra.db.compaction.SizeTieredCompactionStrategy', 'max_threshold': '32', 'min_threshold': '4'}
    AND compression = {'chunk_length_in_kb': '16', 'class': 'org.apache.cassandra.io.compress.LZ4Compressor'}
    AND memtable = 'default'
    AND crc_check_chance = 1.0
    AND default_time_to_live = 0
    AND extensions = {}
    AND gc_grace_seconds = 864000
    AND incremental_backups = true
    AND max_index_interval = 2048
    AND memtable_flush_period_in_ms = 0
    AND min_index_interval = 128
    AND read_repair = 'BLOCKING'
    AND speculative_retry = '99p';
