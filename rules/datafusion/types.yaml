# Arrow's types, as arrow_cast and arrow_typeof spell them, in Spark's terms.
# One that is not here, such as an unsigned integer, has no equal in Spark.
scalars:
  Binary: binary
  BinaryView: binary
  Boolean: boolean
  Date32: date
  Float32: float
  Float64: double
  Int8: tinyint
  Int16: smallint
  Int32: int
  Int64: bigint
  LargeBinary: binary
  LargeUtf8: string
  "Null": void
  Utf8: string
  Utf8View: string
# A cast to one of these may change a value, by its width, unit or zone.
inexact:
  Date64: date
  FixedSizeBinary: binary
  Interval: interval
  Time32: time(6)
  Time64: time(6)
  Timestamp: timestamp
# These are exact in the one spelling that holds Spark's values as they are.
exact:
  Timestamp(Microsecond, None): timestamp
  Timestamp(Nanosecond, None): timestamp
  Timestamp(ns): timestamp
  Timestamp(µs): timestamp
decimals: [Decimal32, Decimal64, Decimal128, Decimal256]
# The position of the parameter that is the element's type, or the encoded type.
lists: {List: 0, LargeList: 0, ListView: 0, LargeListView: 0, FixedSizeList: 1}
encodings: {Dictionary: 1}
# What verify puts in the place of a type that Spark lacks. Such a query can bear a test out, but never contradict it.
stand_ins: {UInt8: smallint, UInt16: int, UInt32: bigint, UInt64: bigint, Float16: float, Duration: interval day to second}
# The call in Spark that does what a cast of an integer does in Arrow, by the start of the type's name.
counts:
  date: date_from_unix_date({})
  Date32: date_from_unix_date({})
  Date64: timestamp_millis({})
  Time32(Second: time_from_seconds({})
  Time32(Millisecond: time_from_millis({})
  Time64(Microsecond: time_from_micros({})
  Time64(Nanosecond: time_from_micros({} div 1000)
  Timestamp(Second: timestamp_seconds({})
  Timestamp(s: timestamp_seconds({})
  Timestamp(Millisecond: timestamp_millis({})
  Timestamp(ms: timestamp_millis({})
  Timestamp(Microsecond: timestamp_micros({})
  Timestamp(µs: timestamp_micros({})
  Timestamp(Nanosecond: timestamp_micros({} div 1000)
  Timestamp(ns: timestamp_micros({} div 1000)
  days of: unix_date({})
