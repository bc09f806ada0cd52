# What does not count when two releases' code is compared.

# Calls that give their receiver or their one argument back in another wrapper.
transparent: [asInstanceOf, toString, toSeq, toIndexedSeq, toImmutableArraySeq, toArray, toList, iterator, asScala, asJava,
  stripMargin, unsafeWrapArray, Literal, fromString, identity]
# Calls that never bear on a result: assertions, logging, and the naming of things.
ignored: [require, assert, assume, logDebug, logInfo, logWarning, logError, logTrace, freshName, getName, getCanonicalName,
  getSimpleName, prettyName, getContextOrNull, getContextOrNullCode, initQueryContext]
# Calls that make an error. Only the failure counts: its class is compared as a fact.
failures: [DataTypeMismatch, TypeCheckFailure, failAnalysis, throwException]
# So does any call on an object whose name ends so.
failure_suffix: Errors
# Names that mean the same for a result.
synonyms:
  eq: "=="
  equals: "=="
  ne: "!="
  size: length
  parallelSort: sort
  StringBuffer: StringBuilder
  JStringBuilder: StringBuilder
  MAX_VALUE: MaxValue
  MIN_VALUE: MinValue
  intValue: toInt
  longValue: toLong
  shortValue: toShort
  floatValue: toFloat
  doubleValue: toDouble
  SparkIllegalArgumentException: IllegalArgumentException
  SparkArithmeticException: ArithmeticException
  SparkDateTimeException: DateTimeException
  SparkNumberFormatException: NumberFormatException
  SparkUnsupportedOperationException: UnsupportedOperationException
  Integer: Int
# Starts of names that are one type here. Collation is compared as a fact.
type_families: [StringType]
# Expressions that call a method by its name: the positions of that name and of its arguments.
invocations:
  StaticInvoke: {name: 2, arguments: 3}
  Invoke: {name: 1, arguments: 3}
# Interpolators whose text is generated Java in any member.
code_interpolators: [code, inline]
