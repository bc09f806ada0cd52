# How Spark's expression suites write their calls.

suites:
  step: expression unit tests
  paths: [sql/catalyst/src/test/scala/org/apache/spark/sql/catalyst/expressions]
  suffix: .scala
  marker: checkEvaluation(Add(
  except: [main]
configuration:
  step: settings for unit tests
  paths: [sql/catalyst/src/main/scala/org/apache/spark/sql/internal/SQLConf.scala]
  suffix: .scala
  marker: val ANSI_ENABLED = buildConf(
  except: [test]
dsl:
  step: expression DSL for unit tests
  paths: [sql/catalyst/src/main/scala/org/apache/spark/sql/catalyst/dsl/package.scala]
  suffix: .scala
  marker: trait ImplicitOperators
  except: [test]
# The trait whose methods are those of any expression, which they call `expr`.
dsl_trait: ImplicitOperators

# A call of one of these that is never reached, or not understood, is counted as unread.
checks: [checkEvaluation, checkExceptionInExpression, checkErrorInExpression]
# Members whose use in an assertion tests a fact.
asserted_members: {nullable: nullable, dataType: result_type}
# An assertion on the type check that holds one of these expects a refusal.
type_check: checkInputDataTypes
refusals: [DataTypeMismatch, isFailure]

mode_setting: ANSI_ENABLED
zone_setting: SESSION_LOCAL_TIMEZONE
zone_parameter: timeZoneId
# The zone of the JVM that runs the suites, in which a java.sql.Timestamp is written.
default_zone: America/Los_Angeles
# Parts of the names, in SQL and in Scala, of the types that Catalyst holds as integers.
temporal_markers: [date, time, interval, Date, Time, Interval]
# The class behind SQL's array(...), which the suites use to write array constants.
array_class: CreateArray

# Methods whose result stands for their receiver.
transparent: [asInstanceOf, bind, getId, notNull, canBeNull, toIndexedSeq, toImmutableArraySeq, toList, toSeq,
  toJavaBigDecimal, bigDecimal, underlying, par]
# Members of an expression that give one like it, whose result is not certainly the same.
approximate: [withNewChildren, replacement]
# Constructors of collections, and the kind that each makes.
collections: {Seq: Seq, List: Seq, Vector: Seq, IndexedSeq: Seq, Array: Array, Set: Set, Map: Map, Some: Option,
  Row: Row, InternalRow: Row, create_row: Row, create_map: OrderedMap}
# The DSL's $"a".int, and the type of the column.
attributes: {boolean: boolean, byte: tinyint, short: smallint, int: int, long: bigint, float: float, double: double,
  string: string, binary: binary, date: date, timestamp: timestamp, timestampNTZ: timestamp_ntz}
primitives: {Byte: tinyint, Short: smallint, Int: int, Long: bigint, Float: float, Double: double}

# What a value must be to have a Scala type: a constant of a type, a kind of collection, "expression",
# "function", "symbol", or "type" and a data type.
kinds:
  Boolean: [boolean]
  Byte: [tinyint]
  Short: [smallint]
  Int: [int]
  Long: [bigint]
  Float: [float]
  Double: [double]
  Char: [char]
  String: [string]
  Seq: [Seq, Array]
  Option: [Option]
  Map: [Map]
  InternalRow: [Row]
  Expression: [expression]
  Literal: [expression]
  Value: [symbol]
  NumericEvalContext: [NumericEvalContext]
  BooleanType: [type boolean]
  ByteType: [type tinyint]
  ShortType: [type smallint]
  IntegerType: [type int]
  LongType: [type bigint]
  FloatType: [type float]
  DoubleType: [type double]
  DecimalType: [type decimal]
  IntegralType: [type tinyint, type smallint, type int, type bigint]
  NumericType: [type tinyint, type smallint, type int, type bigint, type float, type double, type decimal]
  StringType: [type string]
  BinaryType: [type binary]
  DateType: [type date]
  TimeType: [type time]
  TimestampType: [type timestamp]
  TimestampNTZType: [type timestamp_ntz]
  DayTimeIntervalType: [type interval day to second]
  YearMonthIntervalType: [type interval year to month]
  ArrayType: [type array]
  MapType: [type map]
  StructType: [type struct]

# The libraries that the suites stand on, restated in Scala over the reader's own operations (__name).
# A name here hides Spark's definition of it.
prelude: |
  trait ExpressionEvalHelper
  def test(name: Any, tags: Any*)(body: => Any) = body
  def ignore(name: Any, tags: Any*)(body: => Any) = ()
  def withClue(clue: Any)(body: => Any) = body
  def withOrigin(origin: Any)(body: => Any) = body
  def withSQLConf(pairs: Any*)(body: => Any) = __with(pairs, () => body)
  def identity(x: Any) = x
  def getZoneId(id: Any) = id

  def checkEvaluation(expression: Expression, expected: Any, inputRow: Any = EmptyRow) =
    __gives(expression, inputRow, expected)
  def checkExceptionInExpression(expression: Expression, expectedErrMsg: Any) = __fails(expression, EmptyRow, "")
  def checkExceptionInExpression(expression: Expression, inputRow: Any, expectedErrMsg: Any) =
    __fails(expression, inputRow, "")
  def checkErrorInExpression(expression: Expression, condition: String = "", parameters: Map = Map(),
    errorClass: String = "") = __fails(expression, EmptyRow, condition + errorClass)
  def checkErrorInExpression(expression: Expression, inputRow: InternalRow, condition: String = "",
    parameters: Map = Map(), errorClass: String = "") = __fails(expression, inputRow, condition + errorClass)
  def evaluateWithoutCodegen(expression: Expression, inputRow: Any = EmptyRow) = __runs(expression, inputRow)
  def evaluateWithMutableProjection(expression: Expression, inputRow: Any = EmptyRow) = __runs(expression, inputRow)
  def evaluateWithUnsafeProjection(expression: Expression, inputRow: Any = EmptyRow) = __runs(expression, inputRow)

  // SQL's special forms, which the parser builds without the registry.
  object SpecialForms {
    def cast(child: Expression, target: Any) = Cast(child, target)
    def try_cast(child: Expression, target: Any) = Cast(child, target, None, EvalMode.TRY)
  }

  val EmptyRow = Row()
  val Nil = Seq()
  val None = Option(null)
  object Option {
    def apply(x: Any) = __option(x)
    def empty = None
  }
  object sys { object env { def get(name: Any) = None } }

  object Literal {
    def apply(value: Any) = __literal(value)
    def apply(value: Any, dataType: Any) = __literal(value, dataType)
    def create(v: Any) = __literal(v)
    def create(v: Any, dataType: Any) = __literal(v, dataType)
    def TrueLiteral = __literal(true)
    def FalseLiteral = __literal(false)
  }
  object NonFoldableLiteral {
    def apply(value: Any) = __column(Literal(value))
    def apply(value: Any, dataType: Any) = __column(Literal(value, dataType))
    def create(value: Any, dataType: Any) = __column(Literal(value, dataType))
  }
  def BoundReference(ordinal: Any, dataType: Any, nullable: Any) = __column(Literal(__unknown(), dataType), ordinal)

  object EvalMode {
    def fromBoolean(ansi: Any) = if (ansi) EvalMode.ANSI else EvalMode.LEGACY
    def fromSQLConf(conf: Any) = fromBoolean(conf.ansiEnabled)
  }
  case class NumericEvalContext(evalMode: Value, allowDecimalPrecisionLoss: Boolean = SQLConf.get.precisionLoss)
  object NumericEvalContext { def fromSQLConf(conf: Any) = NumericEvalContext(EvalMode.fromSQLConf(conf)) }
  object SQLConf {
    object get {
      def ansiEnabled = getConf(SQLConf.ANSI_ENABLED)
      def getConf(entry: Any) = __setting(entry)
      def setConf(entry: Any, value: Any) = __set(entry, value)
    }
  }
  def conf = SQLConf.get

  val NullType = __type("void")
  val BooleanType = __type("boolean")
  val ByteType = __type("tinyint")
  val ShortType = __type("smallint")
  val IntegerType = __type("int")
  val LongType = __type("bigint")
  val FloatType = __type("float")
  val DoubleType = __type("double")
  val StringType = __type("string")
  val BinaryType = __type("binary")
  val DateType = __type("date")
  val TimeType = __type("time(6)")
  val TimestampType = __type("timestamp")
  val TimestampNTZType = __type("timestamp_ntz")
  val CalendarIntervalType = __type("interval")
  val DayTimeIntervalType = __type("interval day to second")
  val YearMonthIntervalType = __type("interval year to month")
  def ArrayType(elementType: Any, containsNull: Any = true) = __type("array<", elementType, ">")
  def MapType(keyType: Any, valueType: Any, valueContainsNull: Any = true) = __type("map<", keyType, ",", valueType, ">")
  def StructType(fields: Any) = __type("struct<", fields, ">")
  def StructField(name: Any, dataType: Any, nullable: Any = true) = __type(name, ":", dataType)
  object DecimalType {
    def apply(precision: Any, scale: Any) = __type("decimal(", precision, ",", scale, ")")
    def SYSTEM_DEFAULT = apply(38, 18)
    def USER_DEFAULT = apply(10, 0)
  }

  object Byte { val MinValue = (-128).toByte; val MaxValue = 127.toByte }
  object Short { val MinValue = (-32768).toShort; val MaxValue = 32767.toShort }
  object Int { val MinValue = -2147483648; val MaxValue = 2147483647 }
  object Integer { val MIN_VALUE = Int.MinValue; val MAX_VALUE = Int.MaxValue }
  object Long { val MinValue = -9223372036854775808L; val MaxValue = 9223372036854775807L }
  object Float {
    val MaxValue = 3.4028235e38f; val MinValue = -MaxValue; val MinPositiveValue = 1.4e-45f
    val NaN = Double.NaN.toFloat
    val PositiveInfinity = Double.PositiveInfinity.toFloat; val NegativeInfinity = -PositiveInfinity
  }
  object Double {
    val MaxValue = 1.7976931348623157e308; val MinValue = -MaxValue; val MinPositiveValue = 4.9e-324
    val NaN = __typed("NaN", DoubleType)
    val PositiveInfinity = __typed("Infinity", DoubleType); val NegativeInfinity = -PositiveInfinity
  }
  object Decimal {
    def apply(value: Int) = __typed(value.toString, DecimalType(10, 0))
    def apply(value: Long) = __typed(value.toString, DecimalType(20, 0))
    def apply(value: Any) = __decimal(value)
    def apply(value: Any, precision: Any, scale: Any) = __typed(__unknown(), DecimalType(precision, scale))
  }
  object BigDecimal {
    def apply(value: Any) = __decimal(value)
    def valueOf(value: Any) = __decimal(value)
  }
  object UTF8String { def fromString(text: Any) = text }
  object GenericArrayData { def apply(items: Any) = items }

  object Date {
    def apply(millis: Any) = valueOf(__unknown())
    def valueOf(text: Any) = __typed(text, DateType)
  }
  object LocalDate {
    def parse(text: Any) = Date.valueOf(text)
    def of(year: Any, month: Any, day: Any) = Date.valueOf(s"$year-$month-$day")
  }
  object Timestamp {
    def apply(millis: Any) = valueOf(__unknown())
    def valueOf(text: Any) = __typed(text, TimestampType)
  }
  object Instant { def parse(text: Any) = __typed(text, TimestampType) }
  object LocalDateTime {
    def parse(text: Any) = __typed(text, TimestampNTZType)
    def of(fields: Any*) = parse(__unknown())
  }
  object LocalTime {
    def parse(text: Any) = __typed(text, TimeType)
    def of(fields: Any*) = parse(__unknown())
  }
  object DateTimeUtils {
    def fromJavaDate(date: Any) = date
    def localDateToDays(date: Any) = date
    def fromJavaTimestamp(timestamp: Any) = timestamp
    def getZoneId(id: Any) = id
  }
  object Period {
    def ofMonths(n: Any) = __typed(n.toString, YearMonthIntervalType)
    def ofYears(n: Long) = ofMonths(n * 12)
  }
  object Duration {
    def ofSeconds(n: Long) = __typed((n * 1000000).toString, DayTimeIntervalType)
    def ofMinutes(n: Long) = ofSeconds(n * 60)
    def ofHours(n: Long) = ofMinutes(n * 60)
    def ofDays(n: Long) = ofHours(n * 24)
  }
  object CalendarInterval { def apply(fields: Any*) = __typed(__unknown(), CalendarIntervalType) }
