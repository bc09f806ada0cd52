package org.apache.spark.sql.catalyst.expressions

import org.apache.spark.sql.errors.KitchenErrors
import org.apache.spark.sql.internal.SQLConf
import org.apache.spark.sql.types._

case class Slice(cake: Expression, ways: Expression, strict: Boolean = SQLConf.get.strict)
  extends Expression with ExpectsInputTypes {
  def this(cake: Expression, ways: Expression) = this(cake, ways, SQLConf.get.strict)
  def this(cake: Expression) = this(cake, Literal(2))

  def children = Seq(cake, ways)
  def inputTypes = Seq(IntegralType, IntegerType)
  def dataType = cake.dataType
  def nullable = !strict || cake.nullable

  override def checkInputDataTypes() =
    if (cake.deterministic && ways.isInstanceOf[Literal]) super.checkInputDataTypes()
    else TypeCheckResult.DataTypeMismatch(errorSubClass = "MOVING_KNIFE")

  def eval(row: Row): Any = {
    val count = ways.eval(row)
    if (!strict && count == 0) null
    else if (count == 0) throw KitchenErrors.noGuests()
    else cake.eval(row) / count
  }
}
