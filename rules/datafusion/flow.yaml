# What the evaluation of a function's body needs to know of Rust, Arrow and DataFusion.

# The field of the configuration that holds the ANSI mode.
mode_flag: enable_ansi_mode

# Helpers whose effect is built in, whichever crate defines them.
modelled: [make_scalar_function, take_function_args]

# Methods that pass their receiver on.
transparent: [as_any, as_deref, as_ref, as_slice, as_str, borrow, clone, cloned, copied, deref, into, to_owned, to_vec]

# Calls that test or limit a value's range.
tests: [clamp, cmp, contains, is_finite, is_infinite, is_nan, is_negative, is_positive, is_zero, max, min, partial_cmp, signum, try_from, try_into]

panic_macros: [panic, todo, unimplemented, unreachable]

# DataType's predicates, with the families for which each is true.
predicates:
  is_null: ["null"]
  is_integer: [signed, unsigned]
  is_signed_integer: [signed]
  is_unsigned_integer: [unsigned]
  is_floating: [float]
  is_decimal: [decimal]
  is_numeric: [signed, unsigned, float, decimal]
  is_string: [string]
  is_temporal: [date, time, timestamp, interval]
  is_nested: [list, nested]

# The other types in which the same values may arrive.
encodings:
  - {Utf8View: Utf8, BinaryView: Binary}
  - {Utf8: Utf8View, Binary: BinaryView}
  - {Utf8: LargeUtf8, Utf8View: LargeUtf8, Binary: LargeBinary, BinaryView: LargeBinary, List: LargeList}

types:
  - {name: "Null", family: "null", spark: void}
  - {name: Boolean, family: boolean, native: bool, spark: boolean}
  - {name: Int32, family: signed, native: i32, spark: int, min: "-2147483648", max: "2147483647"}
  - {name: Int64, family: signed, native: i64, spark: bigint, min: "-9223372036854775808", max: "9223372036854775807"}
  - {name: Int16, family: signed, native: i16, spark: smallint, min: "-32768", max: "32767"}
  - {name: Int8, family: signed, native: i8, spark: tinyint, min: "-128", max: "127"}
  - {name: UInt8, family: unsigned, native: u8}
  - {name: UInt16, family: unsigned, native: u16}
  - {name: UInt32, family: unsigned, native: u32}
  - {name: UInt64, family: unsigned, native: u64}
  - {name: Float64, family: float, native: f64, spark: double}
  - {name: Float32, family: float, native: f32, spark: float}
  - {name: Float16, family: float, native: f16}
  - {name: Decimal128, family: decimal, native: i128, spark: "decimal(10,2)", parameters: true}
  - {name: Decimal32, family: decimal, native: i32, parameters: true}
  - {name: Decimal64, family: decimal, native: i64, parameters: true}
  - {name: Decimal256, family: decimal, native: i256, parameters: true}
  - {name: Utf8, class: String, family: string, native: str, spark: string}
  - {name: Utf8View, class: StringView, family: string, native: str, spark: string, alternative: true}
  - {name: LargeUtf8, class: LargeString, family: string, native: str, spark: string, alternative: true}
  - {name: Binary, family: binary, native: bytes, spark: binary}
  - {name: BinaryView, family: binary, native: bytes, spark: binary, alternative: true}
  - {name: LargeBinary, family: binary, native: bytes, spark: binary, alternative: true}
  - {name: FixedSizeBinary, family: binary, parameters: true}
  - {name: Date32, family: date, native: i32, spark: date, min: "-5877641-06-23", max: "+5881580-07-11"}
  - {name: Date64, family: date, native: i64}
  - {name: Timestamp, unit: Microsecond, family: timestamp, native: i64, spark: timestamp, parameters: true}
  - {name: Timestamp, unit: Nanosecond, family: timestamp, native: i64, spark: timestamp, alternative: true, parameters: true}
  - {name: Timestamp, unit: Millisecond, family: timestamp, native: i64, parameters: true}
  - {name: Timestamp, unit: Second, family: timestamp, native: i64, parameters: true}
  - {name: Time64, unit: Nanosecond, family: time, native: i64, spark: time}
  - {name: Time64, unit: Microsecond, family: time, native: i64}
  - {name: Interval, unit: YearMonth, family: interval, native: i32, spark: interval year to month}
  - {name: Interval, unit: MonthDayNano, family: interval, native: IntervalMonthDayNano, spark: interval}
  - {name: Duration, unit: Microsecond, family: interval, native: i64, spark: interval day to second}
  - {name: List, family: list, spark: array<int>, parameters: true}
  - {name: LargeList, family: list, spark: array<int>, alternative: true, parameters: true}
  - {name: FixedSizeList, family: list, parameters: true}
  - {name: Map, family: nested, spark: "map<int,int>", parameters: true}
  - {name: Struct, family: nested, parameters: true}
