import java.util.*;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.optimizer.ComputeCurrentTime$;
import org.apache.spark.sql.catalyst.optimizer.ReplaceCurrentLike;
import org.apache.spark.sql.catalyst.plans.logical.*;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.rules.RuleExecutor;
import org.apache.spark.sql.catalyst.trees.TreePattern;

/** Spark's batches of rules, run as RuleExecutor runs them but without its bookkeeping. */
public class Rules {
  private final Rule[][] batches;
  private final int[] iterations;
  private final boolean brief;
  private Rule references;

  /** Takes the rules that are named, or all of them if that is null. */
  public Rules(scala.collection.Seq all, List names) {
    brief = names != null;
    batches = new Rule[all.size()][];
    iterations = new int[all.size()];
    for (int i = 0; i < all.size(); i++) {
      RuleExecutor.Batch batch = (RuleExecutor.Batch) all.apply(i);
      List rules = new ArrayList();
      choose(batch.rules(), names, rules);
      batches[i] = (Rule[]) rules.toArray(new Rule[0]);
      iterations[i] = rules.isEmpty() ? 0 : batch.strategy().maxIterations();
    }
  }

  private void choose(scala.collection.Seq all, List names, List chosen) {
    for (scala.collection.Iterator each = all.iterator(); each.hasNext(); ) {
      Rule rule = (Rule) each.next();
      String name = rule.ruleName().replaceAll(".*[.$]", "");
      if (name.equals("ResolveReferences")) references = rule;
      if (names != null && name.equals("FinishAnalysis")) choose(partsOf(rule), names, chosen);
      else if (names == null || names.contains(name)) chosen.add(rule);
    }
  }

  private static scala.collection.Seq partsOf(Rule rule) {
    try {
      java.lang.reflect.Field parts = rule.getClass().getDeclaredField("rules");
      parts.setAccessible(true);
      return (scala.collection.Seq) parts.get(rule);
    } catch (ReflectiveOperationException changed) {
      throw new IllegalStateException(changed);
    }
  }

  public LogicalPlan apply(LogicalPlan plan, boolean untilAnswered) {
    for (int i = 0; i < batches.length; i++) {
      for (int left = iterations[i]; left > 0; left--) {
        LogicalPlan before = plan;
        for (Rule rule : batches[i]) {
          if (untilAnswered && answered(plan)) return plan;
          if (!brief || needed(rule, plan)) plan = (LogicalPlan) rule.apply(plan);
        }
        if (plan.fastEquals(before)) break;
      }
    }
    return plan;
  }

  /** Some rules are slow even where they have nothing to do. */
  private boolean needed(Rule rule, LogicalPlan plan) {
    if (rule == references) return plan.containsPattern(TreePattern.UNRESOLVED_ATTRIBUTE());
    if (rule instanceof ReplaceCurrentLike) return plan.containsPattern(TreePattern.CURRENT_LIKE());
    if (rule instanceof ComputeCurrentTime$) return plan.containsPattern(TreePattern.CURRENT_LIKE()) || plan.containsPattern(TreePattern.CAST());
    return true;
  }

  public static boolean answered(LogicalPlan plan) {
    if (!(plan instanceof Project)) return plan instanceof LocalRelation;
    Project project = (Project) plan;
    if (!(project.child() instanceof OneRowRelation) || project.projectList().size() != 1) return false;
    Object only = project.projectList().head();
    return only instanceof Alias && ((Alias) only).child() instanceof Literal;
  }
}
