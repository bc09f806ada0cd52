import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.*;
import org.apache.spark.sql.catalyst.expressions.aggregate.*;
import org.apache.spark.sql.catalyst.plans.logical.*;
import scala.collection.immutable.List;
import scala.collection.immutable.Nil$;

/** Runs one aggregate function in the two steps that Spark's operators take: partial, then final. */
public class Aggregation {
  /** Gives null unless the plan is one plain aggregate function of local rows. */
  public static InternalRow of(Aggregate plan) {
    if (!plan.groupingExpressions().isEmpty() || plan.aggregateExpressions().size() != 1) return null;
    Object only = plan.aggregateExpressions().head();
    if (!(only instanceof Alias && ((Alias) only).child() instanceof AggregateExpression)) return null;
    AggregateExpression call = (AggregateExpression) ((Alias) only).child();
    if (call.isDistinct() || call.filter().isDefined() || !call.deterministic()) return null;
    List rows;
    if (plan.child() instanceof LocalRelation) rows = ((LocalRelation) plan.child()).data().toList();
    else if (plan.child() instanceof OneRowRelation) rows = one(InternalRow.empty());
    else return null;
    List columns = plan.child().output().toList();
    Object function = call.aggregateFunction();
    if (function instanceof DeclarativeAggregate) return declarative((DeclarativeAggregate) function, columns, rows);
    if (function instanceof TypedImperativeAggregate) return typed((TypedImperativeAggregate) function, columns, rows);
    return null;
  }

  private static InternalRow declarative(DeclarativeAggregate function, List columns, List rows) {
    List buffer = function.aggBufferAttributes().toList();
    InternalRow initial = project(function.initialValues().toList(), Nil$.MODULE$, InternalRow.empty());
    InternalRow partial = initial;
    for (scala.collection.Iterator each = rows.iterator(); each.hasNext(); ) {
      partial = project(function.updateExpressions().toList(), columns.$colon$colon$colon(buffer), new JoinedRow(partial, (InternalRow) each.next()));
    }
    List both = function.inputAggBufferAttributes().toList().$colon$colon$colon(buffer);
    partial = UnsafeProjection$.MODULE$.create(function.aggBufferSchema()).apply(partial);
    InternalRow merged = project(function.mergeExpressions().toList(), both, new JoinedRow(initial, partial));
    return project(one(function.evaluateExpression()), buffer, merged);
  }

  private static InternalRow typed(TypedImperativeAggregate unbound, List columns, List rows) {
    TypedImperativeAggregate function = (TypedImperativeAggregate) BindReferences.bindReference(unbound, new package$AttributeSeq(columns), false);
    Object partial = function.createAggregationBuffer();
    for (scala.collection.Iterator each = rows.iterator(); each.hasNext(); ) partial = function.update(partial, (InternalRow) each.next());
    Object merged = function.merge(function.createAggregationBuffer(), function.deserialize(function.serialize(partial)));
    return new GenericInternalRow(new Object[] {function.eval(merged)});
  }

  private static InternalRow project(List expressions, List columns, InternalRow row) {
    return new InterpretedProjection(expressions, columns).apply(row);
  }

  private static List one(Object item) {
    return Nil$.MODULE$.$colon$colon(item);
  }
}
