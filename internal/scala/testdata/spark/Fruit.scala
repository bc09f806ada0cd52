package org.apache.spark.sql.catalyst.expressions

import org.apache.spark.sql.types._

trait Loose extends Expression {
  override def nullable: Boolean = true
}

trait Fruit extends ImplicitCastInputTypes {
  override def nullable: Boolean = false
  override def nullIntolerant: Boolean = true
  def inputTypes = Seq(TypeCollection(StringType, BinaryType))
}
