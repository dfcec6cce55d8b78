import logging
import time
from datetime import datetime
from decimal import Decimal
from uuid import UUID

import cassandra
from cassandra import util
from cassandra.auth import PlainTextAuthProvider
from cassandra.cluster import EXEC_PROFILE_DEFAULT, Cluster, ExecutionProfile, NoHostAvailable
from cassandra.concurrent import execute_concurrent_with_args
from cassandra.policies import ConstantReconnectionPolicy, DCAwareRoundRobinPolicy, TokenAwarePolicy
from cassandra.protocol import ConfigurationException, SyntaxException
from cassandra.query import UNSET_VALUE, BatchStatement, BatchType, SimpleStatement, tuple_factory
from served import CREATE_KEYSPACE, PASSWORD, SASI, Served

logging.getLogger("cassandra").addHandler(logging.NullHandler())

ID = UUID("50554d6e-29bb-11e5-b345-feff819cdc9f")
# Each type with a value, and that value's literal.
EVERY_TYPE = [
    ("ascii", "a", "'a'"),
    ("bigint", -(2**63), "-9223372036854775808"),
    ("blob", b"\x00\xff", "0x00ff"),
    ("boolean", True, "true"),
    ("date", util.Date("1969-12-31"), "'1969-12-31'"),
    ("decimal", Decimal("-1.50"), "-1.50"),
    ("double", 0.1, "0.1"),
    ("duration", util.Duration(1, 2, 3), "1mo2d3ns"),
    ("float", 0.5, "0.5"),
    ("inet", "::1", "'::1'"),
    ("int", -1, "-1"),
    ("smallint", -32768, "-32768"),
    ("text", "東京😀", "'東京😀'"),
    ("time", util.Time("23:59:59.999999999"), "'23:59:59.999999999'"),
    ("timestamp", datetime(1970, 1, 1, 0, 0, 1, 1000), "1001"),
    ("timeuuid", ID, str(ID)),
    ("tinyint", 127, "127"),
    ("uuid", ID, str(ID)),
    ("varint", 10**30, str(10**30)),
    ("list<int>", [2, 1, 2], "[2, 1, 2]"),
    ("set<text>", {"a", "b", "c"}, "{'b', 'c', 'a'}"),
    ("map<text, frozen<list<int>>>", {"b": [], "a": [1]}, "{'a': [1], 'b': []}"),
    ("tuple<int, text>", (1, None), "(1, null)"),
    ("point", (1, 2), "{x: 1, y: 2}"),
    ("vector<float, 2>", [1.0, 0.5], "[1, 0.5]"),
    ("vector<text, 2>", ["a", "bc"], "['a', 'bc']"),
]


def eventually(look):
    """Gives the first true value of `look`. The deadline only ends a test that hangs."""
    deadline = time.monotonic() + 120
    while not (found := look()):
        if time.monotonic() > deadline:
            raise AssertionError("It never came true")
        time.sleep(0.02)
    return found


class PythonDriver(Served):
    @classmethod
    def connect(cls, password=PASSWORD):
        policy = TokenAwarePolicy(DCAwareRoundRobinPolicy("datacenter1"))
        profile = ExecutionProfile(load_balancing_policy=policy, row_factory=tuple_factory, request_timeout=120)
        cluster = Cluster(
            ["127.0.0.1"],
            port=cls.port,
            auth_provider=PlainTextAuthProvider("sibyl", password),
            compression="lz4",
            execution_profiles={EXEC_PROFILE_DEFAULT: profile},
            reconnection_policy=ConstantReconnectionPolicy(0.05, max_attempts=None),
            reprepare_on_up=False,
            schema_event_refresh_window=0,
        )
        cls.addClassCleanup(cluster.shutdown)
        return cluster.connect()

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.session = cls.connect()
        for cql in [CREATE_KEYSPACE, "USE ks", "CREATE TYPE point (x int, y int)"]:
            cls.session.execute(cql)

    def rows(self, statement, values=None):
        return list(self.session.execute(statement, values))

    def test_negotiation_and_password(self):
        cluster = self.session.cluster
        self.assertEqual(cluster.protocol_version, 4)
        self.assertEqual([host.datacenter for host in cluster.metadata.get_replicas("ks", b"key")], ["datacenter1"])
        with self.assertRaisesRegex(NoHostAvailable, "password are incorrect"):
            self.connect("wrong")

    def test_schema_metadata_and_events(self):
        listener = self.connect().cluster.metadata
        self.rows("""CREATE TABLE shape (a int, b text, c date, s int STATIC, p frozen<point>, v text,
            PRIMARY KEY ((a, b), c)) WITH CLUSTERING ORDER BY (c DESC) AND comment = 'mine'""")
        self.rows(f"CREATE CUSTOM INDEX by_v ON shape (v) USING {SASI} WITH OPTIONS = {{'mode': 'CONTAINS'}}")
        self.rows("""CREATE MATERIALIZED VIEW by_c AS SELECT a, b, c FROM shape
            WHERE a IS NOT NULL AND b IS NOT NULL AND c IS NOT NULL PRIMARY KEY (c, a, b)""")
        eventually(lambda: "by_c" in listener.keyspaces["ks"].views)
        for metadata in [self.session.cluster.metadata, listener, self.connect().cluster.metadata]:
            keyspace = metadata.keyspaces["ks"]
            table = keyspace.tables["shape"]
            self.assertEqual([column.name for column in table.partition_key], ["a", "b"])
            self.assertEqual([(column.name, column.is_reversed) for column in table.clustering_key], [("c", True)])
            self.assertEqual((table.columns["p"].cql_type, table.columns["s"].is_static), ("frozen<point>", True))
            self.assertEqual(table.options["comment"], "mine")
            self.assertEqual(table.indexes["by_v"].index_options["mode"], "CONTAINS")
            self.assertEqual(keyspace.views["by_c"].base_table_name, "shape")
            self.assertEqual(keyspace.user_types["point"].field_names, ["x", "y"])
        self.rows("DROP MATERIALIZED VIEW by_c")
        self.rows("DROP TABLE shape")
        eventually(lambda: "shape" not in listener.keyspaces["ks"].tables)

    def test_every_type(self):
        types, values, literals = zip(*EVERY_TYPE)
        names = ", ".join(f"c{at}" for at in range(len(types)))
        self.rows(f"CREATE TABLE every (k int PRIMARY KEY, {', '.join(f'c{at} {t}' for at, t in enumerate(types))})")
        self.rows(f"INSERT INTO every (k, {names}) VALUES (0, {', '.join(literals)})")
        self.rows(self.session.prepare(f"INSERT INTO every (k, {names}) VALUES (1{', ?' * len(types)})"), values)
        self.assertEqual(self.rows(f"SELECT {names} FROM every"), [values, values])

        self.rows("CREATE TABLE counts (k int PRIMARY KEY, n counter)")
        add = self.session.prepare("UPDATE counts SET n = n + ? WHERE k = 0")
        self.rows(BatchStatement(BatchType.COUNTER).add(add, [2]).add(add, [3]))
        self.assertEqual(self.rows("SELECT n FROM counts"), [(5,)])

    def test_prepared_statements_and_batches(self):
        self.rows("CREATE TABLE notes (k int PRIMARY KEY, a text, b text)")
        insert = self.session.prepare("INSERT INTO notes (a, b, k) VALUES (:a, :b, :k)")
        self.assertEqual(insert.routing_key_indexes, [2])
        long_text = "compress me " * 50_000
        self.rows(insert, {"k": 1, "a": long_text, "b": "b"})
        self.rows(insert, [UNSET_VALUE, None, 1])
        self.rows(BatchStatement().add(insert, ["x", "y", 2]).add("UPDATE notes SET b = %s WHERE k = 3", ["z"]))
        select = self.session.prepare("SELECT * FROM notes WHERE k IN ?")
        self.assertEqual(self.rows(select, [[1, 2, 3]]), [(1, long_text, None), (2, "x", "y"), (3, None, "z")])
        self.assertFalse(self.session.execute("INSERT INTO notes (k) VALUES (2) IF NOT EXISTS").was_applied)
        execute_concurrent_with_args(self.session, insert, [("a", "b", k) for k in range(10, 510)], concurrency=100)
        self.assertEqual(self.rows("SELECT count(*) FROM notes"), [(503,)])

        self.rows("ALTER TABLE notes ADD aa int")
        self.assertEqual(self.rows(select, [[2]]), [(2, "x", None, "y")])

    def test_paging_across_a_flush(self):
        self.rows("CREATE TABLE paged (k int, c int, v text, PRIMARY KEY (k, c))")
        self.rows("CREATE INDEX ON paged (v) USING 'sai'")
        for cql in ["SELECT * FROM paged", "SELECT * FROM paged WHERE v = 'x'"]:
            for size in [1, 2, 5]:
                for c in range(12):
                    self.rows("INSERT INTO paged (k, c, v) VALUES (%s, %s, 'x')", [c % 3, c])
                whole = self.rows(cql)
                result = self.session.execute(SimpleStatement(cql, fetch_size=size))
                pages = [result.current_rows]
                self.rows("FLUSH paged")
                while result.has_more_pages:
                    result.fetch_next_page()
                    pages.append(result.current_rows)
                self.assertEqual(pages, [whole[at : at + size] for at in range(0, 12, size)])

    def test_errors_and_warnings(self):
        for cql, error in [
            ("SELEKT", SyntaxException),
            ("SELECT * FROM nothing", cassandra.InvalidRequest),
            (CREATE_KEYSPACE, cassandra.AlreadyExists),
            ("ALTER KEYSPACE ks WITH replication = {'class': 'None'}", ConfigurationException),
            ("SELECT rpc_port / 0 FROM system.local", cassandra.FunctionFailure),
            (f"COPY system_schema.tables TO '{self.folder / 'out.csv'}'", cassandra.Unauthorized),
        ]:
            with self.subTest(cql), self.assertRaises(error):
                self.rows(cql)
        self.rows("CREATE TABLE warned (k int PRIMARY KEY, v text)")
        result = self.session.execute(f"CREATE CUSTOM INDEX ON warned (v) USING {SASI}")
        self.assertIn("SASI", " ".join(result.response_future.warnings))

    def test_stale_statement_stores_nothing(self):
        insert = "INSERT INTO remade (k, v, p) VALUES (1, ?, ?)"
        self.rows("CREATE TYPE grown (x int)")
        self.rows("CREATE TABLE remade (k int PRIMARY KEY, v int, p frozen<grown>)")
        stale = self.session.prepare(insert)
        self.rows("ALTER TYPE grown ADD y int")
        self.rows(stale, [7, (1,)])
        self.assertEqual(self.rows("SELECT v, p.x, p.y FROM remade"), [(7, 1, None)])
        self.rows("DROP TABLE remade")
        self.rows("CREATE TABLE remade (k int PRIMARY KEY, v float, p frozen<grown>)")
        with self.assertRaisesRegex(cassandra.InvalidRequest, "markers have changed"):
            self.rows(stale, [7, (1,)])
        self.assertEqual(self.rows("SELECT v FROM remade"), [])
        self.rows(self.session.prepare(insert), [7, (1, 2)])
        self.assertEqual(self.rows("SELECT v FROM remade"), [(7.0,)])

    def test_statement_is_prepared_again_after_a_restart(self):
        self.rows("CREATE TABLE kept (k int PRIMARY KEY)")
        self.rows("INSERT INTO kept (k) VALUES (7)")
        select = self.session.prepare("SELECT k FROM kept")
        self.stop_server()
        self.start_server()

        def answer():
            try:
                return self.rows(select)
            except NoHostAvailable:
                return None

        self.assertEqual(eventually(answer), [(7,)])
