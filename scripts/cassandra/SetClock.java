import java.time.Instant;
import org.apache.cassandra.utils.Clock;

/** Cassandra's wall clock. It runs from the start of 2030 until it is first set, and then moves only when set. */
public class SetClock implements Clock {
  private static final long OFFSET = Instant.parse("2030-01-01T00:00:00Z").toEpochMilli() - System.currentTimeMillis();
  static volatile long fixed = 0;

  public long nanoTime() {
    return System.nanoTime();
  }

  public long currentTimeMillis() {
    return fixed == 0 ? System.currentTimeMillis() + OFFSET : fixed;
  }
}
