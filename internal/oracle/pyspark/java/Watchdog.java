import java.io.OutputStream;
import java.lang.management.ManagementFactory;

/**
 * Stops a call that runs too long, which spares a restart of the JVM, and flushes the answers so
 * far. Java 20 and later cannot stop a thread; there the supervisor's time limit applies.
 */
public class Watchdog extends Thread {
  private static final long LIMIT_NANOS = Long.getLong("sparkaudit.callMillis").longValue() * 1000000L;

  private final Thread watched = Thread.currentThread();
  private final OutputStream out;
  private long calls;
  private boolean running;

  public Watchdog(OutputStream out) {
    this.out = out;
    setDaemon(true);
    start();
  }

  public synchronized void begin() {
    calls++;
    running = true;
  }

  public synchronized void end() {
    running = false;
  }

  public void run() {
    long seen = 0, since = 0;
    try {
      while (true) {
        Thread.sleep(100);
        out.flush();
        long used = ManagementFactory.getThreadMXBean().getThreadCpuTime(watched.getId());
        synchronized (this) {
          // The first call loads most of Spark's classes.
          if (!running || calls != seen || calls == 1) {
            seen = calls;
            since = used;
          } else if (used - since > LIMIT_NANOS) {
            since = used;
            Thread.class.getMethod("stop", new Class[0]).invoke(watched, new Object[0]);
          }
        }
      }
    } catch (Exception unsupported) {
      return;
    }
  }
}
