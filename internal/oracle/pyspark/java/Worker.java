import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.*;
import java.util.*;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.QueryExecution$;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;

/**
 * Answers the requests of package wire inside Spark's own JVM. Janino, which Spark ships, compiles
 * these files against whichever release is there, so they use no lambdas and no generics.
 */
public class Worker extends scala.runtime.AbstractFunction0 {
  private final ObjectMapper mapper = new ObjectMapper();
  private final OutputStream out = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16);
  private final SparkSession root = SparkSession.builder().getOrCreate();
  private final Watchdog watchdog = new Watchdog(out);
  /** The sessions, by the settings and the setup that they were made with. */
  private final Map sessions = new HashMap();

  /** The first request: rules/oracle/catalyst.yaml. */
  private Map knowledge;
  private Map request;
  private List queries;
  private boolean plain;
  private SparkSession session;
  private Shortcut shortcut;
  private String phase;
  private StructType schema;

  public static void main(String[] arguments) throws Exception {
    System.setOut(System.err);
    Worker worker = new Worker();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      worker.serve(line);
    }
    System.exit(0);
  }

  private void serve(String line) throws Exception {
    request = (Map) mapper.readValue(line, Map.class);
    queries = (List) request.get("queries");
    plain = request.containsKey("plain");
    if (queries == null) {
      knowledge = request;
      out.write(mapper.writeValueAsBytes(Collections.singletonMap("version", root.version())));
      out.write('\n');
    } else if (configure()) {
      SQLConf.withExistingConf(session.sessionState().conf(), this);
    }
    out.flush();
  }

  private boolean configure() throws IOException {
    phase = "setup";
    schema = null;
    try {
      String key = mapper.writeValueAsString(new Object[] {request.get("settings"), request.get("setup")});
      if (sessions.size() > 64) sessions.clear();
      if (!sessions.containsKey(key)) sessions.put(key, newSession());
      shortcut = (Shortcut) sessions.get(key);
      session = shortcut.session;
      SparkSession.setActiveSession(session);
      return true;
    } catch (Exception error) {
      for (int i = 0; i < queries.size(); i++) out.write(response(null, error));
      return false;
    }
  }

  private Shortcut newSession() {
    SparkSession fresh = root.newSession();
    SparkSession.setActiveSession(fresh);
    Map settings = (Map) request.get("settings");
    for (Object key : settings.keySet()) fresh.conf().set((String) key, (String) settings.get(key));
    for (Object statement : (List) request.getOrDefault("setup", new ArrayList())) fresh.sql((String) statement);
    return new Shortcut(fresh, knowledge);
  }

  /** Answers the request's queries, with the session's settings in force. */
  public Object apply() {
    try {
      for (int i = 0; i < queries.size(); i++) out.write(answer((Map) queries.get(i)));
      return null;
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  private byte[] answer(Map query) throws IOException {
    schema = null;
    try {
      watchdog.begin();
      try {
        InternalRow[] rows = plain ? null : quickly(query);
        return response(rows != null ? rows : plainly((String) query.get("sql")), null);
      } finally {
        watchdog.end();
      }
    } catch (Throwable error) {
      return response(null, error);
    }
  }

  /** Gives null for a query that only the whole of Spark can answer. */
  private InternalRow[] quickly(Map query) throws Throwable {
    try {
      phase = "analysis";
      LogicalPlan plan = query.containsKey("template") ? shortcut.templates.analyse(query) : null;
      boolean fromTemplate = plan != null;
      if (!fromTemplate) plan = shortcut.analyse(parse((String) query.get("sql")));
      if (plan == null) return null;
      schema = plan.schema();
      phase = "execution";
      return shortcut.run(plan, fromTemplate);
    } catch (Throwable error) {
      if (QueryExecution$.MODULE$.toInternalError("", error) != error) return null;
      throw error;
    }
  }

  private InternalRow[] plainly(String sql) throws Throwable {
    parse(sql);
    QueryExecution execution = session.sql(sql).queryExecution();
    schema = execution.analyzed().schema();
    phase = "execution";
    return execution.executedPlan().executeCollect();
  }

  private LogicalPlan parse(String sql) throws Exception {
    phase = "parse";
    LogicalPlan plan = session.sessionState().sqlParser().parsePlan(sql);
    phase = "analysis";
    return plan;
  }

  private byte[] response(InternalRow[] rows, Throwable error) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    JsonGenerator json = mapper.getFactory().createGenerator((OutputStream) line);
    Encoder encoder = new Encoder(json);
    json.writeStartObject();
    if (schema != null) encoder.columns(schema);
    if (error == null) encoder.rows(rows, schema);
    else failure(json, error);
    json.writeEndObject();
    json.close();
    line.write('\n');
    return line.toByteArray();
  }

  /** Describes the outermost error that has a class, or else the innermost. */
  private void failure(JsonGenerator json, Throwable error) throws IOException {
    String name = null;
    for (Throwable cause = error; cause != null && name == null; cause = cause.getCause()) {
      error = cause;
      if (cause instanceof SparkThrowable) name = ((SparkThrowable) cause).getErrorClass();
    }
    json.writeObjectFieldStart("error");
    json.writeStringField("phase", phase);
    json.writeStringField("class", name != null ? name : error.getClass().getSimpleName());
    if (name != null) json.writeStringField("sqlstate", ((SparkThrowable) error).getSqlState());
    String message = error instanceof AnalysisException ? ((AnalysisException) error).message() : error.getMessage();
    json.writeStringField("message", message == null || message.length() < 2000 ? message : message.substring(0, 2000));
    if (error instanceof OutOfMemoryError) json.writeStringField("kind", "memory");
    if (error instanceof ThreadDeath) json.writeStringField("kind", "hang");
    if (error instanceof Encoder.TooLarge) json.writeStringField("kind", "not-exercised");
    json.writeEndObject();
  }
}
