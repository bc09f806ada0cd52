# What DataFusion's signatures admit, in Spark's base types. The facts are those of
# type_coercion/functions.rs and signature.rs. Where releases differ the more lenient is
# given, so that a refusal holds in every release.

# Each Spark type, with the Arrow types that its values arrive as (the usual one first) and the
# others that stand for it. In Rust's syntax; `unknown` is any value.
arguments:
  - {type: int, arrow: [Int32]}
  - {type: bigint, arrow: [Int64]}
  - {type: double, arrow: [Float64]}
  - {type: string, arrow: [Utf8, Utf8View], also: [LargeUtf8]}
  - {type: tinyint, arrow: [Int8]}
  - {type: smallint, arrow: [Int16]}
  - {type: float, arrow: [Float32]}
  - {type: decimal, arrow: ["Decimal128(10, 2)"], also: [Decimal32, Decimal64, Decimal256]}
  - {type: boolean, arrow: [Boolean]}
  - {type: binary, arrow: [Binary], also: [LargeBinary, BinaryView, FixedSizeBinary]}
  - {type: date, arrow: [Date32], also: [Date64]}
  - {type: timestamp, arrow: ['Timestamp(Microsecond, Some("UTC"))', "Timestamp(Nanosecond, None)"]}
  - {type: timestamp_ntz, arrow: ["Timestamp(Microsecond, None)", "Timestamp(Nanosecond, None)"]}
  - {type: time, arrow: ["Time64(Nanosecond)"], also: [Time32]}
  - {type: interval, arrow: ["Interval(MonthDayNano)", "Interval(YearMonth)", "Duration(Microsecond)"]}
  - {type: array, arrow: ["List(unknown)"], also: [LargeList, FixedSizeList, ListView, LargeListView]}
  - {type: map, arrow: ["Map(unknown, false)"]}
  - {type: struct, arrow: ["Struct(unknown)"]}
  - {type: void, arrow: ["Null"]}

# Arrow types that Spark has no equal of.
foreign: [UInt8, UInt16, UInt32, UInt64, Float16]

# The methods of DataType that test it, and the types that pass.
predicates:
  is_null: ["Null"]
  is_integer: [Int8, Int16, Int32, Int64, UInt8, UInt16, UInt32, UInt64]
  is_signed_integer: [Int8, Int16, Int32, Int64]
  is_unsigned_integer: [UInt8, UInt16, UInt32, UInt64]
  is_floating: [Float16, Float32, Float64]
  is_decimal: [Decimal32, Decimal64, Decimal128, Decimal256]
  is_numeric: [Int8, Int16, Int32, Int64, UInt8, UInt16, UInt32, UInt64, Float16, Float32, Float64,
    Decimal32, Decimal64, Decimal128, Decimal256]
  is_string: [Utf8, LargeUtf8, Utf8View]
  is_temporal: [Date32, Date64, Timestamp, Time32, Time64, Duration, Interval]

# What Exact, Uniform and Variadic cast to an Arrow type, besides NULL and its own Spark type.
# The key is the whole type, or else its name with `zoned` if it has a zone, or else its name.
coerced_from:
  Int16: [tinyint]
  Int32: [tinyint, smallint]
  Int64: [tinyint, smallint, int]
  Float16: [tinyint, smallint]
  Float32: [tinyint, smallint, int, bigint]
  Float64: [tinyint, smallint, int, bigint, float, decimal]
  Timestamp(Nanosecond, None): [timestamp_ntz, date, string]
  Timestamp zoned: [timestamp_ntz, date, string]
  Timestamp: [timestamp_ntz]
  Interval: [string]
# These take every type.
coerced_from_any: [Utf8, LargeUtf8, Utf8View]

# The classes of Coercible. Each also takes NULL. `arrow` is what a logical type's NULL becomes.
classes:
  Integer: {types: [tinyint, smallint, int, bigint]}
  Float: {types: [float, double]}
  Decimal: {types: [decimal]}
  Numeric: {types: [tinyint, smallint, int, bigint, float, double, decimal]}
  Binary: {types: [binary]}
  Timestamp: {types: [timestamp, timestamp_ntz]}
  Time: {types: [time]}
  Interval: {types: [interval]}
  Duration: {types: [interval], arrow: "Duration(Microsecond)"}
  logical_null: {types: []}
  logical_boolean: {types: [boolean], arrow: Boolean}
  logical_int8: {types: [tinyint], arrow: Int8}
  logical_int16: {types: [smallint], arrow: Int16}
  logical_int32: {types: [int], arrow: Int32}
  logical_int64: {types: [bigint], arrow: Int64}
  logical_uint8: {types: [], arrow: UInt8}
  logical_uint16: {types: [], arrow: UInt16}
  logical_uint32: {types: [], arrow: UInt32}
  logical_uint64: {types: [], arrow: UInt64}
  logical_float16: {types: [], arrow: Float16}
  logical_float32: {types: [float], arrow: Float32}
  logical_float64: {types: [double], arrow: Float64}
  logical_string: {types: [string], arrow: Utf8}
  logical_binary: {types: [binary], arrow: Binary}
  logical_date: {types: [date], arrow: Date32}
  logical_interval_mdn: {types: [interval], arrow: "Interval(MonthDayNano)"}
  logical_interval_year_month: {types: [interval], arrow: "Interval(YearMonth)"}
  logical_duration_microsecond: {types: [interval], arrow: "Duration(Microsecond)"}

# The Arrow type of a NativeType, where its name is another.
native: {String: Utf8, Date: Date32}

# The TypeSignature that each of Signature's constructors makes from its own arguments.
constructors:
  any: Any
  coercible: Coercible
  comparable: Comparable
  exact: Exact
  nullary: Nullary
  numeric: Numeric
  one_of: OneOf
  string: String
  uniform: Uniform
  user_defined: UserDefined
  variadic: Variadic
  variadic_any: VariadicAny

# The constructors of array signatures, with the arguments of each way to call.
array_constructors:
  array: [[Array]]
  array_and_element: [[Array, Element]]
  array_and_element_and_optional_index: [[Array, Element], [Array, Element, Index]]
  array_and_index: [[Array, Index]]
  element_and_array: [[Element, Array]]
