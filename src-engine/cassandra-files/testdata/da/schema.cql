CREATE TYPE IF NOT EXISTS ks.place (
    name text,
    height int,
    wet boolean
);
CREATE TABLE IF NOT EXISTS ks.kinds (
    p text,
    q int,
    c int,
    d text,
    note text static,
    marks set<int> static,
    a_ascii ascii,
    a_bigint bigint,
    a_blob blob,
    a_boolean boolean,
    a_date date,
    a_decimal decimal,
    a_double double,
    a_duration duration,
    a_float float,
    a_inet inet,
    a_int int,
    a_smallint smallint,
    a_text text,
    a_time time,
    a_timestamp timestamp,
    a_timeuuid timeuuid,
    a_tinyint tinyint,
    a_uuid uuid,
    a_varint varint,
    aim vector<float, 2>,
    pair frozen<tuple<int, frozen<place>>>,
    trip frozen<list<frozen<place>>>,
    home place,
    scores map<text, int>,
    steps list<text>,
    gone int,
    PRIMARY KEY ((p, q), c, d)
) WITH ID = 27008720-62b4-11f5-972d-675ad8c7970a
    AND CLUSTERING ORDER BY (c DESC, d ASC)
    AND additional_write_policy = '99p'
    AND allow_auto_snapshot = true
    AND bloom_filter_fp_chance = 0.01
    AND caching = {'keys': 'ALL', 'rows_per_partition': 'NONE'}
    AND cdc = false
    AND comment = ''
    AND compaction = {'class': 'org.apache.cassandra.db.compaction.SizeTieredCompactionStrategy', 'max_threshold': '32', 'min_threshold': '4'}
    AND compression = {'chunk_length_in_kb': '1', 'class': 'org.apache.cassandra.io.compress.LZ4Compressor'}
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
ALTER TABLE ks.kinds DROP gone USING TIMESTAMP 1893456122034000;
ALTER TABLE ks.kinds ADD gone int;
