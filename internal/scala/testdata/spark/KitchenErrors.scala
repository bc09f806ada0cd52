package org.apache.spark.sql.errors

object KitchenErrors {
  def noGuests(): Throwable = new KitchenException(errorClass = "DIVIDE_BY_ZERO")
}
