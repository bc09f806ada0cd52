# How to follow the code that evaluates an expression.

# The members that Spark calls, by what their code is.
entries:
  run: [eval, evalInternal, initializeInternal, createAggregationBuffer, initialize, update, merge, terminate]
  # These give expressions, which are followed too.
  declare: [initialValues, updateExpressions, mergeExpressions, evaluateExpression]
  generate: [doGenCode]
  check: [checkInputDataTypes]
  # These are read for the mode and the settings only.
  describe: [nullable, dataType, inputTypes]

expression: Expression
children: children
replaceable: {trait: RuntimeReplaceable, member: replacement}
literal: {class: Literal, member: value}
# Calls of a method by its name: the members that hold its owner, its name and its arguments.
invocations:
  - {class: StaticInvoke, owner: staticObject, name: functionName, arguments: arguments}
  - {class: Invoke, owner: targetObject, name: functionName, arguments: arguments}
# Below the top of a replacement, this only converts an argument.
cast: Cast
# These turn their child's errors into NULL.
catching: [TryEval]
# In an aggregate, these operators build an expression that reads the mode, and are not followed.
mode_operators: [/]
settings: SQLConf

# Classes whose members serve every expression. They are followed, but are no function's own code.
framework: [Expression, LeafExpression, UnaryExpression, BinaryExpression, TernaryExpression, QuaternaryExpression,
  QuinaryExpression, SeptenaryExpression, RuntimeReplaceable, InheritAnalysisRules, CodegenFallback, Nondeterministic,
  AggregateFunction, ImperativeAggregate, TypedImperativeAggregate, DeclarativeAggregate, Generator, UnaryLike, BinaryLike,
  TernaryLike, QuaternaryLike, SupportQueryContext, TimeZoneAwareExpression]
# Classes that are not followed.
opaque: [TreeNode, Unevaluable, FoldableUnevaluable, Logging, CodeGenerator, CodegenContext, JavaCode, Block, ExprCode,
  DataTypeErrorsBase, QueryErrorsBase, DataTypeUtils, InternalRow, Platform, CurrentOrigin, SparkException, PhysicalDataType,
  CatalystTypeConverters, Literal, UnsafeProjection, TypeCoercion, TypeCoercionHelper, TypeCoercionBase, ResolveDefaultColumns]
# Nor are those whose names end so.
opaque_suffixes: [Errors, Type]

# Members that say nothing of the result.
opaque_members: [prettyName, nodeName, sql, toString, initQueryContext, getContextOrNull, getContextOrNullCode, fromString,
  fromBytes, FUNC_ALIAS]
# The class of a value. A call on something unknown is taken to be one of its methods if the code around it names the class.
value_class: {package: org.apache.spark.unsafe, name: UTF8String}

# The methods of an object whose name ends so make errors.
errors_suffix: Errors
# The argument of this call is the subclass of an error found in analysis.
mismatch: {call: DataTypeMismatch, class: DATATYPE_MISMATCH}
# Errors that only a bug in Spark can raise.
internal_errors: [INTERNAL_ERROR, IllegalStateException, AssertionError]

# Names that show what the code takes into account.
markers:
  collation: [collationId, CollationSupport, CollationFactory, CollationAwareUTF8String, StringTypeWithCollation,
    StringTypeNonCSAICollation, StringTypeBinaryLcase, StringTypeAnyCollation]
  time_zone: [zoneId, zoneIdForType, timeZoneId, sessionLocalTimeZone]

# A condition is a guard of every kind whose pattern it matches.
guards:
  - {kind: zero, pattern: 'isZero|^[^.]*[=!]= *0(\.0)?[LDFldf]?\b'}
  - {kind: negative, pattern: '^[^.]*[<>]=? *0(\.0)?[LDFldf]?\b|signum'}
  - {kind: nan, pattern: 'NaN'}
  - {kind: infinity, pattern: 'isInfinit|isFinite|Infinity|_INFINITY'}
  - {kind: overflow, pattern: 'M(ax|in)Value|M(AX|IN)_VALUE|MAX_ROUNDED_ARRAY_LENGTH|isValid(Int|Short|Byte|Long)'}
  - {kind: empty, pattern: '(numElements|numBytes|numChars|length|size)(\(\))? *(== *0|!= *0|> *0|< *1)\b|EMPTY_UTF8'}
  - {kind: bounds, pattern: '[<>]=? *[\w.]*\.(numElements|numBytes|numChars|length)\b|(numElements|numChars)\(\) *[<>]=? *[a-z]'}
  - {kind: "null", pattern: '[=!]= *null\b|isNullAt'}
# A call whose name ends so checks for overflow.
checked_suffix: Exact
