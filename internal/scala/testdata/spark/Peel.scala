package org.apache.spark.sql.catalyst.expressions

import org.apache.spark.sql.types._

@ExpressionDescription(
  examples = """
    Examples:
      > SET tea.minutes=4;
      tea.minutes	4
      > SELECT _FUNC_(
        'ab');
       a
       b
  """,
  since = "1.0.0",
  group = "fruit" + "_funcs")
case class Peel(child: Expression) extends UnaryExpression with Loose with Fruit {
  override def dataType: DataType = ArrayType(StringType, containsNull = false)
  def nullSafeEval(fruit: Any): Any = fruit.toString.split("")
}
