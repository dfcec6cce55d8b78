import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeoutException;
import org.apache.cassandra.config.DatabaseDescriptor;
import org.apache.cassandra.db.ColumnFamilyStore;
import org.apache.cassandra.db.ColumnFamilyStore.FlushReason;
import org.apache.cassandra.db.Keyspace;
import org.apache.cassandra.db.SystemKeyspace;
import org.apache.cassandra.db.compaction.CompactionManager;
import org.apache.cassandra.db.lifecycle.LifecycleTransaction;
import org.apache.cassandra.db.marshal.UTF8Type;
import org.apache.cassandra.index.sasi.analyzer.AbstractAnalyzer;
import org.apache.cassandra.schema.Schema;
import org.apache.cassandra.schema.SchemaConstants;
import org.apache.cassandra.service.CassandraDaemon;
import org.apache.cassandra.utils.Clock;

/**
 * Runs a Cassandra node until standard input closes, so that it never outlives its parent. What CQL cannot ask for goes
 * through a loopback port, which is printed once the node is ready: a line of JSON in, and one out.
 * It is written in Java 11, for Cassandra 4.1.
 */
public class Launcher {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final long BUILD_NANOS = 60_000_000_000L;

  public static void main(String[] args) throws IOException {
    new Thread(Launcher::haltWithParent).start();
    CassandraDaemon.main(args);
    var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    System.out.println("control " + server.getLocalPort());
    while (true) {
      try (Socket socket = server.accept()) {
        serve(socket);
      } catch (IOException error) {
        error.printStackTrace();
      }
    }
  }

  private static void haltWithParent() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException error) {
      error.printStackTrace();
    }
    Runtime.getRuntime().halt(0);
  }

  private static void serve(Socket socket) throws IOException {
    socket.setTcpNoDelay(true);
    var lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    for (String line; (line = lines.readLine()) != null; ) {
      JsonNode request = JSON.readTree(line);
      Map<String, Object> reply;
      try {
        reply = Map.of("value", answer(request));
      } catch (Exception | AssertionError error) {
        reply = Map.of("error", error.toString());
      }
      socket.getOutputStream().write((JSON.writeValueAsString(reply) + "\n").getBytes(UTF_8));
    }
  }

  private static Object answer(JsonNode request) throws Exception {
    String command = request.get("command").asText();
    switch (command) {
      case "time":
        SetClock.fixed = Math.max(Clock.Global.currentTimeMillis(), request.get("atLeast").asLong());
        break;
      case "flush":
        tables(request).forEach(table -> table.forceBlockingFlush(FlushReason.USER_FORCED));
        break;
      case "compact":
        tables(request).forEach(ColumnFamilyStore::forceMajorCompaction);
        break;
      case "await-builds":
        awaitBuilds(tables(request));
        break;
      case "snapshot":
        tables(request).forEach(table -> table.snapshot(request.get("name").asText()));
        break;
      case "hold-compaction":
        tables(request).forEach(ColumnFamilyStore::disableAutoCompaction);
        break;
      case "await-deletions":
        LifecycleTransaction.waitForDeletions();
        break;
      case "backups":
        DatabaseDescriptor.setIncrementalBackupsEnabled(request.get("enabled").asBoolean());
        break;
      case "format":
        selectFormat(request.get("name").asText());
        break;
      case "analyze":
        return analyze(request.get("options"), request.get("texts"));
      default:
        throw new IllegalArgumentException("No such command: " + command);
    }
    return Clock.Global.currentTimeMillis();
  }

  /** The tables and views of the given keyspace, or of all but Cassandra's own; or of these, the ones with a name. */
  private static List<ColumnFamilyStore> tables(JsonNode request) {
    var found = new ArrayList<ColumnFamilyStore>();
    String named = request.path("keyspace").asText(null);
    for (String keyspace : Schema.instance.getKeyspaces())
      if (named == null ? !SchemaConstants.isSystemKeyspace(keyspace) : keyspace.equals(named))
        found.addAll(Keyspace.open(keyspace).getColumnFamilyStores());
    if (request.has("table")) found.removeIf(table -> !table.name.equals(request.get("table").asText()));
    return found;
  }

  /** What `sstable.selected_format` sets at the start. Cassandra 4.1 has neither method. */
  private static void selectFormat(String name) throws ReflectiveOperationException {
    Object format = ((Map<?, ?>) DatabaseDescriptor.class.getMethod("getSSTableFormats").invoke(null)).get(name);
    Class<?> kind = Class.forName("org.apache.cassandra.io.sstable.format.SSTableFormat");
    DatabaseDescriptor.class.getMethod("setSelectedSSTableFormat", kind).invoke(null, format);
  }

  private static void awaitBuilds(List<ColumnFamilyStore> tables) throws Exception {
    // SASI does not say when it is built. Since 5.0 its builds wait in this queue, which has one thread.
    for (var queue : CompactionManager.class.getDeclaredFields()) {
      if (!queue.getName().equals("secondaryIndexExecutor")) continue;
      queue.setAccessible(true);
      ((ExecutorService) queue.get(CompactionManager.instance)).submit(() -> {}).get();
    }

    long start = System.nanoTime();
    for (ColumnFamilyStore table : tables) {
      // Which SSTables exist then depends on the script alone.
      table.disableAutoCompaction();
      while (!isBuilt(table)) {
        if (System.nanoTime() - start > BUILD_NANOS) throw new TimeoutException("still building on " + table.name);
        Thread.sleep(2);
      }
    }
  }

  private static boolean isBuilt(ColumnFamilyStore table) {
    if (table.metadata().isView()) return SystemKeyspace.isViewBuilt(table.keyspace.getName(), table.name);
    var indexes = table.indexManager;
    return indexes.listIndexes().stream()
        .allMatch(index -> indexes.isIndexQueryable(index) && !indexes.isIndexBuilding(index.getIndexMetadata().name));
  }

  /** The terms of each text, under the options of a SASI index. */
  private static List<List<String>> analyze(JsonNode given, JsonNode texts) throws ReflectiveOperationException {
    var options = new HashMap<String, String>();
    given.fieldNames().forEachRemaining(name -> options.put(name, given.get(name).asText()));
    var analyzer = (AbstractAnalyzer) Class.forName(options.get("analyzer_class")).getConstructor().newInstance();
    analyzer.init(options, UTF8Type.instance);
    var all = new ArrayList<List<String>>();
    for (JsonNode text : texts) {
      var terms = new ArrayList<String>();
      analyzer.reset(ByteBuffer.wrap(text.asText().getBytes(UTF_8)));
      while (analyzer.hasNext()) terms.add(UTF_8.decode(analyzer.next().duplicate()).toString());
      all.add(terms);
    }
    return all;
  }
}
