# What the traits and members of Spark's expressions mean.

# The first entry whose trait a class inherits gives its kind. The rest are scalar.
kinds:
  - {trait: Generator, kind: generator}
  - {trait: WindowFunction, kind: window}
  - {trait: AggregateFunction, kind: aggregate}

# Traits under which the analyser makes the expressions in one member fit the types in another.
contracts:
  - {trait: HigherOrderFunction, expressions: arguments, types: argumentTypes, lambdas: functions, casts: true}
  - {trait: ImplicitCastInputTypes, expressions: children, types: inputTypes, casts: true}
  - {trait: ExpectsInputTypes, expressions: children, types: inputTypes}

members:
  children: children
  check: checkInputDataTypes
  type: dataType
  nullable: nullable
  null_intolerant: nullIntolerant
  propagate_null: propagateNull
  generator: generator
  build: build
  deterministic: deterministic
  replacement: replacement

traits:
  expression: Expression
  replaceable: RuntimeReplaceable
  null_intolerant: NullIntolerant
  time_zone_aware: TimeZoneAwareExpression
  literal: Literal
  check_failed: [DataTypeMismatch, TypeCheckFailure, InvalidFormat]
  check_passed: TypeCheckSuccess

# The analyser's rules that cast the arguments of the classes which they match, by the end of their names.
coercion_rules: [TypeCoercion, TypeCoercionBase, TypeCoercionHelper]
# These have such a name, but change only a collation.
other_rules: [CollationTypeCoercion, DefaultCollationTypeCoercion]
# The names that releases give the rule which turns the classes that it matches into others,
# so that they take more types than they declare.
rewriting_rules: [BinaryArithmeticWithDatetimeResolver, Analyzer.ResolveBinaryArithmetic]

# Settings that change no result, by the start of their keys.
ignored_settings: [spark.sql.debug., spark.sql.planChange, spark.sql.parser.manage, spark.sql.types.framework.]
