import java.lang.reflect.Field;
import java.util.*;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskContext$;
import org.apache.spark.TaskContextImpl;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.Analyzer;
import org.apache.spark.sql.catalyst.expressions.*;
import org.apache.spark.sql.catalyst.plans.logical.*;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.internal.SQLConf;
import scala.collection.immutable.Nil$;

/**
 * Takes a query on constants through Spark's own parser, rules and operators, but with no
 * scheduler, no listeners and no generated code, which is where nearly all the time goes.
 */
public class Shortcut {
  /** The operators that need no exchange of rows when there is one partition. */
  private static final List LOCAL = Arrays.asList(new String[] {
    "Project", "Aggregate", "Window", "Generate", "Sort", "Filter", "SubqueryAlias", "LocalRelation", "OneRowRelation",
    "UnresolvedInlineTable", "ResolvedInlineTable", "UnresolvedSubqueryColumnAliases", "UnresolvedTableValuedFunction"});

  public final SparkSession session;
  public final Templates templates;
  private final Analyzer analyzer;
  private final Rules analysis, optimisation, briefOptimisation;
  private final SQLConf interpreted;
  private final Map projections = new WeakHashMap();

  public Shortcut(SparkSession session, Map knowledge) {
    this.session = session;
    templates = new Templates(session, knowledge);
    analyzer = session.sessionState().analyzer();
    analysis = new Rules(analyzer.batches(), null);
    optimisation = new Rules(session.sessionState().optimizer().batches(), null);
    briefOptimisation = new Rules(session.sessionState().optimizer().batches(), (List) knowledge.get("optimisation"));
    interpreted = session.sessionState().conf().clone();
    interpreted.setConfString("spark.sql.codegen.factoryMode", "NO_CODEGEN");
  }

  /** Gives null if the query is more than a call on constants or VALUES. */
  public LogicalPlan analyse(LogicalPlan plan) {
    if (!local(plan)) return null;
    plan = analysis.apply(plan, false);
    analyzer.checkAnalysis(plan);
    return local(plan) ? plan : null;
  }

  private static boolean local(LogicalPlan plan) {
    if (!LOCAL.contains(plan.nodeName()) || !plan.subqueries().isEmpty()) return false;
    return plan.children().isEmpty() || local((LogicalPlan) plan.children().head());
  }

  /** Gives null if the optimised plan needs more than one task. */
  public InternalRow[] run(LogicalPlan analysed, boolean fromTemplate) {
    final LogicalPlan plan = (fromTemplate ? briefOptimisation : optimisation).apply(analysed, true);
    return (InternalRow[]) SQLConf.withExistingConf(interpreted, new scala.runtime.AbstractFunction0() {
      public Object apply() {
        return Shortcut.this.execute(plan);
      }
    });
  }

  InternalRow[] execute(LogicalPlan plan) {
    if (plan instanceof LocalRelation) return collect(((LocalRelation) plan).data().iterator(), stored(plan));
    if (Rules.answered(plan)) {
      Object value = ((Alias) ((Project) plan).projectList().head()).child().eval(null);
      return new InternalRow[] {stored(plan).apply(new GenericInternalRow(new Object[] {value})).copy()};
    }
    if (plan instanceof Project && ((Project) plan).child() instanceof OneRowRelation) {
      UnsafeProjection projection = InterpretedUnsafeProjection.createProjection(((Project) plan).projectList());
      projection.initialize(0);
      return new InternalRow[] {projection.apply(InternalRow.empty())};
    }
    InternalRow total = plan instanceof Aggregate ? Aggregation.of((Aggregate) plan) : null;
    if (total != null) return new InternalRow[] {stored(plan).apply(total).copy()};
    return local(plan) ? runAsTask((SparkPlan) session.sessionState().planner().plan(plan).next()) : null;
  }

  /** Spark's results pass through its row format, which makes NULL of a decimal that does not fit. */
  private UnsafeProjection stored(LogicalPlan plan) {
    if (!projections.containsKey(plan.schema())) projections.put(plan.schema(), UnsafeProjection$.MODULE$.create(plan.schema()));
    return (UnsafeProjection) projections.get(plan.schema());
  }

  private static InternalRow[] collect(scala.collection.Iterator rows, UnsafeProjection projection) {
    List all = new ArrayList();
    while (rows.hasNext()) {
      if (all.size() > Encoder.MAX_RESULT) throw new Encoder.TooLarge();
      all.add(projection.apply((InternalRow) rows.next()).copy());
    }
    return (InternalRow[]) all.toArray(new InternalRow[0]);
  }

  /** Computes the plan's one partition on this thread. */
  private InternalRow[] runAsTask(SparkPlan plan) {
    RDD rdd = sorted(plan).execute();
    if (rdd.getNumPartitions() != 1) return null;
    TaskContextImpl task = TaskContext$.MODULE$.empty();
    TaskMemoryManager memory = new TaskMemoryManager(SparkEnv.get().memoryManager(), 0L);
    try {
      Field field = TaskContextImpl.class.getDeclaredField("taskMemoryManager");
      field.setAccessible(true);
      field.set(task, memory);
    } catch (ReflectiveOperationException changed) {
      return null;
    }
    TaskContext$.MODULE$.setTaskContext(task);
    try {
      return collect(rdd.iterator(rdd.partitions()[0], task), UnsafeProjection$.MODULE$.create(plan.schema()));
    } finally {
      task.markTaskCompleted(scala.Option.empty());
      memory.cleanUpAllAllocatedMemory();
      TaskContext$.MODULE$.unset();
    }
  }

  /** Gives each operator its rows in the order that it requires. */
  private static SparkPlan sorted(SparkPlan plan) {
    if (plan.children().isEmpty()) return plan;
    SparkPlan child = sorted((SparkPlan) plan.children().head());
    scala.collection.immutable.List order = ((scala.collection.Seq) plan.requiredChildOrdering().head()).toList();
    if (!order.isEmpty()) child = new SortExec(order, false, child, 0);
    return (SparkPlan) plan.withNewChildren(Nil$.MODULE$.$colon$colon(child));
  }
}
