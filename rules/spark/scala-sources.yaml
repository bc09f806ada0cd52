# Where Spark's functions are defined.

registry:
  step: function registry
  paths: [sql/catalyst/src/main/scala/org/apache/spark/sql/catalyst/analysis/FunctionRegistry.scala]
  suffix: .scala
  marker: "object FunctionRegistry {"
  except: [test]

# The values that list the functions. A name keeps its first entry.
entries:
  - {object: FunctionRegistry, member: expressions}
  - {object: TableFunctionRegistry, member: logicalPlans, table: true}
  - {object: FunctionRegistry, member: builtinOperators, operators: true}

# SQL's operators that the parser builds without the registry, and what it builds.
operators:
  "!=": {class: EqualTo, builds: "{ case Seq(a, b) => Not(EqualTo(a, b)) }"}
  "<>": {class: EqualTo, builds: "{ case Seq(a, b) => Not(EqualTo(a, b)) }"}
  "||": {class: Concat, builds: "{ case Seq(a, b) => Concat(Seq(a, b)) }"}
  between: {class: And, builds: "{ case Seq(a, b, c) => And(GreaterThanOrEqual(a, b), LessThanOrEqual(a, c)) }"}
  case: {class: CaseWhen, builds: "{ case branches => CaseWhen.createFromParser(branches) }"}

# The directories that hold the classes. Others are searched only for a class that is not in these.
directories:
  - sql/catalyst/src/main
  - sql/api/src/main
  - sql/core/src/main/scala/org/apache/spark/sql/catalyst
  - common/unsafe/src/main
except: [test]

# Names that Scala and Java give every file, or that the build generates. Any other that is not
# imported from outside Spark SQL should be among its sources.
standard_names: [Any, AnyRef, AnyVal, BigDecimal, BigInt, Boolean, Byte, Character, Class, Cloneable, Double, Enumeration,
  Equals, Float, Int, Integer, Iterable, Iterator, Left, Long, Math, Numeric, Object, Ordered, Ordering, Product, Right, Seq,
  Serializable, Short, SqlBaseLexer, SqlBaseParser, String, StringBuilder, Symbol, System, Thread, Tuple2]

errors:
  step: error classes
  paths:
    - common/utils/src/main/resources/error/error-conditions.json
    - common/utils/src/main/resources/error/error-classes.json
    - core/src/main/resources/error/error-classes.json
  suffix: .json
  marker: '"DIVIDE_BY_ZERO" : {'
  except: [test]
