# Spark's data type classes, as the reader of its Scala understands them.

# The types that an argument can have. `base` is the name in a signature, where it differs.
# `fields` are the constructor's, `spelling` is filled in from them, and `plain` is the
# spelling of the type written without arguments.
concrete:
  - {class: IntegerType, name: int, plain: int}
  - {class: StringType, name: string, plain: string, varies: true}
  - {class: DoubleType, name: double, plain: double}
  - {class: LongType, name: bigint, plain: bigint}
  - {class: ByteType, name: tinyint, plain: tinyint}
  - {class: ShortType, name: smallint, plain: smallint}
  - {class: FloatType, name: float, plain: float}
  - {class: DecimalType, name: decimal, fields: [precision, scale], spelling: "decimal({precision},{scale})", varies: true}
  - {class: BooleanType, name: boolean, plain: boolean}
  - {class: BinaryType, name: binary, plain: binary}
  - {class: DateType, name: date, plain: date}
  - {class: TimestampType, name: timestamp, plain: timestamp}
  - {class: TimestampNTZType, name: timestamp_ntz, plain: timestamp_ntz}
  - {class: TimeType, name: time, fields: [precision], spelling: "time({precision})", plain: time(6), varies: true}
  - {class: CalendarIntervalType, name: calendar, base: interval, plain: interval}
  - {class: YearMonthIntervalType, name: year_month, base: interval, fields: [startField, endField], plain: interval year to month, varies: true}
  - {class: DayTimeIntervalType, name: day_time, base: interval, fields: [startField, endField], plain: interval day to second, varies: true}
  - {class: ArrayType, name: array, fields: [elementType, containsNull], spelling: "array<{elementType}>", varies: true, nested: true}
  - {class: MapType, name: map, fields: [keyType, valueType, valueContainsNull], spelling: "map<{keyType},{valueType}>", varies: true, nested: true}
  - {class: StructType, name: struct, fields: [fields], spelling: "struct<{fields}>", varies: true, nested: true}
  - {class: VariantType, name: variant, plain: variant}
  - {class: GeographyType, name: geography, varies: true}
  - {class: GeometryType, name: geometry, varies: true}
  - {class: NullType, name: void, plain: void}

# The fields above that hold a type.
type_fields: [elementType, keyType, valueType]

# The fields above that are true unless they are given.
true_fields: [containsNull, valueContainsNull]

# Classes that stand for several types. A class that is not listed stands for what its nearest listed ancestor does.
abstract:
  NumericType: [tinyint, smallint, int, bigint, float, double, decimal]
  IntegralType: [tinyint, smallint, int, bigint]
  FractionalType: [float, double, decimal]
  AnyTimestampType: [timestamp, timestamp_ntz]
  AnyTimeType: [time]
  DatetimeType: [date, timestamp, timestamp_ntz, time]
  AnsiIntervalType: [year_month, day_time]
  AtomicType: [tinyint, smallint, int, bigint, float, double, decimal, string, boolean, binary, date, timestamp,
    timestamp_ntz, time, year_month, day_time, variant, geography, geometry]
  AbstractStringType: [string]
  AbstractArrayType: [array]
  AbstractMapType: [map]
  # No argument has these types once it is analysed.
  CharType: []
  VarcharType: []
  ObjectType: []
  UserDefinedType: []

# Classes that stand for every type, and those that stand for the types given to them.
any: [AnyDataType, DataType, AbstractDataType]
unions: [TypeCollection]

# The type of a literal made from a Scala value.
literals: {Int: int, Long: bigint, Double: double, String: string, Boolean: boolean, "Null": void}
