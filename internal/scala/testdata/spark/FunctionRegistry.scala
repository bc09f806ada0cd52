package org.apache.spark.sql.catalyst.analysis

import org.apache.spark.sql.catalyst.expressions._
import org.apache.spark.sql.types._

object FunctionRegistryBase {
  def build[T](name: String, since: Option[String]) = reflect()
  def expressionInfo[T](name: String, since: Option[String]) = reflect()
}

object FunctionRegistry {
  private def kitchen = Seq(
    expression[Peel]("peel"),
    expression[Peel]("Skin", since = Some("2.0.0")),
    expression[Slice]("slice"),
    expression[TrySlice]("try_slice"))

  val expressions = (kitchen ++ Seq(
    expression[Mix]("mix"),
    expression[Steep]("steep"),
    expression[Guess]("guess"),
    expression[Concat]("join"),
    expressionBuilder(
      "chop", ChopBuilder),
    Tally.registryEntry
  )).toMap

  val builtinOperators = Map("||" -> describe("||"))

  private def expression[T](name: String, since: Option[String] = None) = {
    val (info, make) = FunctionRegistryBase.build[T](name, since)
    (name, (info, (given: Seq[Expression]) => make(given)))
  }

  private def expressionBuilder[T](name: String, maker: T) =
    (name, (FunctionRegistryBase.expressionInfo[T](name, None), (given: Seq[Expression]) => maker.build(name, given)))
}

object TableFunctionRegistry {
  val logicalPlans = Map.empty
}
