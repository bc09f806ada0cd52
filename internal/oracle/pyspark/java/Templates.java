import java.util.*;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.Analyzer;
import org.apache.spark.sql.catalyst.analysis.UnresolvedInlineTable;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.expressions.*;
import org.apache.spark.sql.catalyst.parser.ParserInterface;
import org.apache.spark.sql.catalyst.plans.logical.*;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import scala.collection.immutable.Nil$;

/** Analyses a call from its parts, each of which is parsed and resolved once in a session. */
public class Templates extends scala.runtime.AbstractFunction1 {
  private static final int MAX_KEPT = 20000;

  private final ParserInterface parser;
  private final Analyzer analyzer;
  private final Rules rules;
  private final List finalErrors;
  /** Plans and expressions, by their SQL. */
  private final Map kept = new HashMap();
  private Map query;

  public Templates(SparkSession session, Map knowledge) {
    parser = session.sessionState().sqlParser();
    analyzer = session.sessionState().analyzer();
    rules = new Rules(analyzer.batches(), (List) knowledge.get("analysis"));
    finalErrors = (List) knowledge.get("final_errors");
  }

  /** Gives null if it takes the whole query and all the rules to tell what Spark makes of it. */
  public LogicalPlan analyse(Map query) throws Exception {
    this.query = query;
    if (kept.size() > MAX_KEPT) kept.clear();
    LogicalPlan plan;
    try {
      String template = (String) query.get("template");
      if (!kept.containsKey(template)) kept.put(template, parser.parsePlan(template));
      plan = (LogicalPlan) apply(kept.get(template));
    } catch (Exception inAPart) {
      return null;
    }
    try {
      return resolve(plan);
    } catch (Exception error) {
      String name = error instanceof SparkThrowable ? ((SparkThrowable) error).getErrorClass() : null;
      if (name != null && finalErrors.contains(name.split("\\.")[0])) throw error;
      return null;
    }
  }

  private LogicalPlan resolve(LogicalPlan plan) {
    plan = rules.apply(plan, false);
    analyzer.checkAnalysis(plan);
    return plan;
  }

  public Object apply(Object node) {
    try {
      return fill(node);
    } catch (Exception error) {
      throw new IllegalArgumentException(error);
    }
  }

  /** Copies a node of a template, with the query's constants and rows in it. */
  private Object fill(Object node) throws Exception {
    if (node instanceof UnresolvedRelation) return table();
    if (node instanceof LogicalPlan) {
      LogicalPlan filled = (LogicalPlan) ((LogicalPlan) ((TreeNode) node).mapChildren(this)).mapExpressions(this);
      // Analysis marks the plan that it is given, and would then pass over the template.
      return filled == node ? ((TreeNode) node).clone() : (Object) filled;
    }
    if (!(node instanceof Literal) || !query.containsKey("constants")) return ((TreeNode) node).mapChildren(this);
    String sql = (String) ((Map) query.get("constants")).get(String.valueOf(((Literal) node).value()));
    return sql == null ? node : (Object) constant(sql);
  }

  private Expression constant(String sql) throws Exception {
    if (!kept.containsKey(sql)) {
      Project plan = (Project) resolve(parser.parsePlan("SELECT " + sql + " AS r"));
      if (!(plan.child() instanceof OneRowRelation)) throw new IllegalArgumentException(sql);
      kept.put(sql, ((Alias) plan.projectList().head()).child());
    }
    return (Expression) kept.get(sql);
  }

  private LogicalPlan table() throws Exception {
    List rows = new ArrayList();
    for (Object row : (List) query.get("rows")) {
      List cells = new ArrayList();
      for (Object sql : (List) row) cells.add(constant((String) sql));
      rows.add(toScala(cells));
    }
    return new UnresolvedInlineTable(toScala((List) query.get("columns")), toScala(rows));
  }

  private static scala.collection.immutable.List toScala(List items) {
    scala.collection.immutable.List list = Nil$.MODULE$;
    for (int i = items.size() - 1; i >= 0; i--) list = list.$colon$colon(items.get(i));
    return list;
  }
}
