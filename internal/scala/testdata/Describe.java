import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.catalyst.expressions.*;
import org.apache.spark.sql.types.AbstractDataType;
import scala.collection.JavaConverters;

/** Builds one call and reports what Spark's object says. It runs inside the JVM because a round trip for each getter is too slow. */
public class Describe {
  private final List known = new ArrayList();

  /** Keeps an expression, and returns the number by which calls name it. */
  public int keep(Expression expression) {
    known.add(expression);
    return known.size() - 1;
  }

  public Expression build(scala.Function1 builder, String numbers) {
    List arguments = new ArrayList();
    for (String number : numbers.split(",")) {
      if (!number.isEmpty()) arguments.add(known.get(Integer.parseInt(number)));
    }
    return (Expression) builder.apply(JavaConverters.asScalaBuffer(arguments).toList());
  }

  /** Gives "!" and the error's class for a call that Spark refuses. */
  public String call(scala.Function1 builder, String numbers) {
    try {
      return describe(build(builder, numbers));
    } catch (Throwable error) {
      return "!" + (error instanceof SparkThrowable ? ((SparkThrowable) error).getErrorClass() : "");
    }
  }

  /** Gives the nullability, the null intolerance and, if no cast is needed, the type. */
  public String describe(Expression expression) throws Exception {
    String type = passes(expression) ? expression.dataType().catalogString() : "";
    return expression.nullable() + "|" + intolerant(expression) + "|" + type;
  }

  private static boolean passes(Expression expression) {
    for (Object child : JavaConverters.seqAsJavaList(expression.children())) {
      if (!passes((Expression) child)) return false;
    }
    if (expression instanceof ImplicitCastInputTypes) {
      scala.collection.Seq types = ((ImplicitCastInputTypes) expression).inputTypes();
      for (int i = 0; i < Math.min(types.size(), expression.children().size()); i++) {
        if (!((AbstractDataType) types.apply(i)).acceptsType(((Expression) expression.children().apply(i)).dataType())) return false;
      }
    }
    return expression.checkInputDataTypes().isSuccess();
  }

  private static boolean intolerant(Expression expression) throws Exception {
    try {
      return ((Boolean) Expression.class.getMethod("nullIntolerant", new Class[0]).invoke(expression, new Object[0])).booleanValue();
    } catch (NoSuchMethodException before4) {
      return Class.forName("org.apache.spark.sql.catalyst.expressions.package$NullIntolerant").isInstance(expression);
    }
  }
}
