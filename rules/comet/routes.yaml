# What becomes of Spark's expressions before Comet sees the plan. The catalog knows the replacements
# that a class declares. These are the facts that it lacks.
replaceable: RuntimeReplaceable

# Spark's analyser or optimiser puts the second class in place of the first.
rewritten:
  Collation: Literal
  CurrentCatalog: Literal
  CurrentDatabase: Literal
  CurrentDate: Literal
  CurrentPath: Literal
  CurrentTimeZone: Literal
  CurrentTimestamp: Literal
  CurrentUser: Literal
  EulerNumber: Literal
  LocalTimestamp: Literal
  Now: Literal
  SparkVersion: Literal
  TypeOf: Literal
  Grouping: BitwiseAnd
  GroupingID: AttributeReference
  TimeWindow: PreciseTimestampConversion
  WindowTime: PreciseTimestampConversion
  # These are loaded by reflection.
  FromAvro: AvroDataToCatalyst
  ToAvro: CatalystDataToAvro
  SchemaOfAvro: SchemaOfAvroEvaluator
  FromProtobuf: ProtobufDataToCatalyst
  ToProtobuf: CatalystDataToProtobuf

# These are gone from the final plan, or are converted as a part of the expression around them.
transparent: [
  CommonExpressionDef, CommonExpressionRef, GeneratorOuter, KnownNotContainsNull, LambdaFunction, NamedLambdaVariable,
  TypedNullLiteral, With]

# These hold a replacement together. Converting them does not convert a function whose real work is elsewhere.
glue: [And, AttributeReference, CreateMap, If, IsNotNull, IsNull, Not, Or, TryEval]

unread:
  signature: &native Comet's native code is not read
  result_type: *native
  nullable: *native
  ansi: *native
  null_order: *native
  shapes: *native
  hazards: *native
  unit_tests: Comet's Scala suites and Rust unit tests are not read
