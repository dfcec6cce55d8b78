import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Date;
import org.apache.cassandra.io.sstable.CQLSSTableWriter;

/** Writes the benchmark's CSV file as SSTables, with Cassandra's own writer. It takes the file, a folder and the CREATE TABLE. */
public class WritePeople {
  private static final String INSERT =
      "INSERT INTO bench.people (id, name, country, age, joined, score, bio) VALUES (?, ?, ?, ?, ?, ?, ?) USING TIMESTAMP ?";
  private static final long FIRST_WRITE = Instant.parse("2025-01-01T00:00:00Z").toEpochMilli() * 1000;
  /** Gives a million people several SSTables, each over the whole ring, as a node's flushes would. */
  private static final int BUFFER_MIB = 48;

  public static void main(String[] args) throws Exception {
    CQLSSTableWriter.Builder builder =
        CQLSSTableWriter.builder().inDirectory(args[1]).forTable(args[2]).using(INSERT).withMaxSSTableSizeInMiB(BUFFER_MIB);
    try (BufferedReader lines = Files.newBufferedReader(Path.of(args[0])); CQLSSTableWriter writer = builder.build()) {
      lines.readLine();
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        String[] fields = line.split(",");
        int id = Integer.parseInt(fields[0]);
        Date joined = Date.from(Instant.parse(fields[4]));
        long written = FIRST_WRITE + id * 137L;
        writer.addRow(id, fields[1], fields[2], Integer.valueOf(fields[3]), joined, Integer.valueOf(fields[5]), fields[6], written);
      }
    }
    System.exit(0);
  }
}
