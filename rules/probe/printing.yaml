# How a case is spelled in SQL.

# Aggregates whose first argument is written in WITHIN GROUP (ORDER BY ...).
ordered_set: [percentile_cont, percentile_disc]

arrow:
  # The Arrow type that holds each of Spark's, as arrow_cast spells it.
  types:
    void: "Null"
    boolean: Boolean
    tinyint: Int8
    smallint: Int16
    int: Int32
    bigint: Int64
    float: Float32
    double: Float64
    string: Utf8
    binary: Binary
    date: Date32
    timestamp: Timestamp(µs, "UTC")
    timestamp_ntz: Timestamp(µs)
    time(6): Time64(ns)
  # The types that DataFusion's CAST reads as Spark does.
  sql_types: [boolean, tinyint, smallint, int, bigint, float, double, decimal, date]
  # Other layouts of the same values. {} stands for the usual type's parameters.
  encodings:
    string: [LargeUtf8, Utf8View, "Dictionary(Int32, Utf8)"]
    binary: [LargeBinary, BinaryView]
    int: ["Dictionary(Int32, Int32)"]
    array: ["LargeList({})"]
