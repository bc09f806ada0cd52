# How DataFusion's Rust unit tests write their calls.

# Arrow's names, as in ScalarValue::Int32, Int32Array and Int32Builder, and Spark's type for each.
types:
  "Null": void
  Boolean: boolean
  Int8: tinyint
  Int16: smallint
  Int32: int
  Int64: bigint
  Float32: float
  Float64: double
  Decimal128: decimal
  Decimal256: decimal
  Utf8: string
  LargeUtf8: string
  Utf8View: string
  String: string
  LargeString: string
  StringView: string
  Binary: binary
  LargeBinary: binary
  BinaryView: binary
  FixedSizeBinary: binary
  Date32: date
  TimestampMicrosecond: timestamp
  IntervalYearMonth: interval year to month
  DurationMicrosecond: interval day to second
  IntervalMonthDayNano: interval
  List: array
  LargeList: array
  Map: map
  Struct: struct

constants:
  i8::MIN: "-128"
  i8::MAX: "127"
  i16::MIN: "-32768"
  i16::MAX: "32767"
  i32::MIN: "-2147483648"
  i32::MAX: "2147483647"
  i64::MIN: "-9223372036854775808"
  i64::MAX: "9223372036854775807"
  f32::MIN: "-3.4028235e+38"
  f32::MAX: "3.4028235e+38"
  f32::MIN_POSITIVE: "1.1754944e-38"
  f32::NAN: NaN
  f32::INFINITY: Infinity
  f32::NEG_INFINITY: -Infinity
  f64::MIN: "-1.7976931348623157e+308"
  f64::MAX: "1.7976931348623157e+308"
  f64::MIN_POSITIVE: "2.2250738585072014e-308"
  f64::NAN: NaN
  f64::INFINITY: Infinity
  f64::NEG_INFINITY: -Infinity

# Functions whose result stands for their first argument.
wrappers: [Some, Ok, Arc::new, Arc::clone, Arc::from, Box::new, String::from, Vec::from]
# Methods whose result stands for their receiver.
transparent: [as_bytes, as_ref, as_slice, as_str, clone, cloned, collect, copied, expect, finish, into, into_iter,
  iter, to_owned, to_string, to_vec, unwrap, with_precision_and_scale, with_timezone]
# Constructors of an array that take its rows.
array_constructors: [from, from_iter, from_iter_values, from_opt_vec, from_vec]

# The struct whose `args` field is a scalar function's input, and the methods that take an aggregate's.
arguments_struct: ScalarFunctionArgs
batch_methods: [update_batch]
# Part of the name of any parameter or setting that holds the mode.
ansi_marker: ansi

# A test asserts a fact when it mentions every name of one of the sets.
asserts:
  - {fact: result_type, mentions: [return_field_from_args, data_type]}
  - {fact: result_type, mentions: [return_type, assert_eq]}
  - {fact: nullable, mentions: [return_field_from_args, is_nullable]}
