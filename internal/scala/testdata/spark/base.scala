package org.apache.spark.sql.catalyst.expressions

import org.apache.spark.sql.types._

object TypeCheckResult {
  object TypeCheckSuccess
  case class DataTypeMismatch(errorSubClass: String)
}

abstract class Expression extends Serializable {
  def nullIntolerant: Boolean = false
  def deterministic: Boolean = true
  def checkInputDataTypes(): TypeCheckResult = TypeCheckResult.TypeCheckSuccess
}

abstract class UnaryExpression extends Expression {
  def children: Seq[Expression] = child :: Nil
  def nullable: Boolean = child.nullable
  def eval(row: Row): Any = nullSafeEval(child.eval(row))
}

trait ExpectsInputTypes extends Expression {
  override def checkInputDataTypes() = TypeCheckResult.TypeCheckSuccess
}

trait ImplicitCastInputTypes extends ExpectsInputTypes
trait AggregateFunction extends Expression

trait RuntimeReplaceable extends Expression {
  def nullable: Boolean = replacement.nullable
  def dataType: DataType = replacement.dataType
}

case class Literal(value: Any, dataType: DataType) extends Expression {
  def children = Nil
  def nullable = value == null
}

object Literal {
  def apply(value: Any): Literal = reflect()
}

case class StaticInvoke(staticObject: Class[_], dataType: DataType, functionName: String, arguments: Seq[Expression],
    propagateNull: Boolean = true) extends Expression {
  def children = arguments
  def nullable = true
}

case class Concat(children: Seq[Expression]) extends Expression {
  def nullable = children.exists(_.nullable)
  def dataType = children.head.dataType
  def eval(row: Row): Any = children.map(_.eval(row)).mkString
}
