package org.apache.spark.unsafe;

public class Kettle {
  public static long steep(long leaves, boolean strict, int minutes) {
    if (leaves < 0) {
      return spill(strict);
    }
    return leaves * minutes;
  }

  private static long spill(boolean loudly) {
    if (loudly) throw new ArithmeticException("spilt");
    return 0;
  }
}
