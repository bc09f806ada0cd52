package org.apache.spark.sql.internal

object SQLConf {
  def get: SQLConf = current()
  val STRICT = buildConf("spark.sql.ansi.enabled").booleanConf
    .createWithDefault(!sys.env.get("LAX").contains("yes"))
  val MINUTES = buildConf("tea.minutes").doc("How long.").intConf.createWithDefault(3)
}

class SQLConf {
  def getConf[T](entry: ConfigEntry[T]): T = lookUp(entry)
  def strict: Boolean = getConf(SQLConf.STRICT)
}
