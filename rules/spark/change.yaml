# What counts as a change between two releases.

# Starts of the keys of settings that choose a plan or a faster path, and never an answer.
neutral_settings:
  - spark.sql.alwaysInlineCommonExpr
  - spark.sql.codegen.
  - spark.sql.optimizer.
  - spark.sql.json.useUnsafeRow
# An edit that brings in one of these names is about collation.
collation_names: [collationId, fetchCollation, supportsBinaryEquality, supportsBinaryOrdering, isBinaryStable,
  isUTF8BinaryCollation, getCollationKey, isCollationAware, collationAwareRegex]
# Names by which an expression hands values on. They come and go when logic moves.
plumbing_names: [child, children, left, right, first, second, third, head, dataType, inputTypes, eval, nullSafeEval,
  classOf, Seq, Nil, this, ObjectType]
# Classes that are tuned for speed from release to release, so that more steps in them show nothing.
tuned_classes: [UTF8String, UTF8StringBuilder, ByteArray, ByteArrayMethods, AbstractParser, SparkParserUtils]
