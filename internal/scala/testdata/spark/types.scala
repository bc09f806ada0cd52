package org.apache.spark.sql.types

object IntegerType
object LongType
object StringType
object BinaryType
object NullType
object IntegralType
case class ArrayType(elementType: DataType, containsNull: Boolean)
class TypeCollection(types: Seq[DataType])
