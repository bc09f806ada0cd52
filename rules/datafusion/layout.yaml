# Where DataFusion keeps its functions. A crate is found by the file that registers them.
spark:
  step: engine source
  paths: [datafusion/spark/src/lib.rs, spark/src/lib.rs]
  suffix: lib.rs
  marker: pub fn all_default_scalar_functions

# A name that the Spark crate lacks falls through to these. Of two with one name, the first wins.
core:
  - step: core's nested functions
    paths: [datafusion/functions-nested/src/lib.rs, functions-nested/src/lib.rs]
    suffix: lib.rs
    marker: pub fn all_default_nested_functions
  - step: core's scalar functions
    paths: [datafusion/functions/src/lib.rs, functions/src/lib.rs]
    suffix: lib.rs
    marker: pub fn all_default_functions
  - step: core's aggregate functions
    paths: [datafusion/functions-aggregate/src/lib.rs, functions-aggregate/src/lib.rs]
    suffix: lib.rs
    marker: Aggregate Function packages
  - step: core's window functions
    paths: [datafusion/functions-window/src/lib.rs, functions-window/src/lib.rs]
    suffix: lib.rs
    marker: Window Function packages
  - step: core's table functions
    paths: [datafusion/functions-table/src/lib.rs, functions-table/src/lib.rs]
    suffix: lib.rs
    marker: create_udtf_function

# Any of these marks the root of a DataFusion tree.
roots: [datafusion/functions/src/lib.rs, datafusion/spark, datafusion/sqllogictest/test_files/spark]

# Spark registers SQL's own syntax as functions. DataFusion plans it in this directory instead.
planner:
  step: core's SQL planner
  paths: [datafusion/sql/src/expr, sql/src/expr]
  suffix: .rs
  marker: "impl<S: ContextProvider> SqlToRel"
planner_package: datafusion-sql
# The parser's node for each form. The planner has the form if it matches on that node.
syntax:
  "+": BinaryOperator::Plus
  "-": BinaryOperator::Minus
  "*": BinaryOperator::Multiply
  "/": BinaryOperator::Divide
  "%": BinaryOperator::Modulo
  "&": BinaryOperator::BitwiseAnd
  "|": BinaryOperator::BitwiseOr
  "^": BinaryOperator::BitwiseXor
  "~": UnaryOperator::BitwiseNot
  "<<": BinaryOperator::PGBitwiseShiftLeft
  ">>": BinaryOperator::PGBitwiseShiftRight
  "=": BinaryOperator::Eq
  "==": BinaryOperator::Eq
  "!=": BinaryOperator::NotEq
  "<>": BinaryOperator::NotEq
  "<": BinaryOperator::Lt
  "<=": BinaryOperator::LtEq
  ">": BinaryOperator::Gt
  ">=": BinaryOperator::GtEq
  "<=>": BinaryOperator::Spaceship
  "||": BinaryOperator::StringConcat
  "!": UnaryOperator::BangNot
  and: BinaryOperator::And
  or: BinaryOperator::Or
  not: UnaryOperator::Not
  div: BinaryOperator::MyIntegerDivide
  between: SQLExpr::Between
  in: SQLExpr::InList
  like: SQLExpr::Like
  ilike: SQLExpr::ILike
  rlike: SQLExpr::RLike
  case: SQLExpr::Case
  when: SQLExpr::Case
  cast: SQLExpr::Cast
  extract: SQLExpr::Extract
# Nodes that the planner accepts but that execution, which is not read, may refuse.
plans_only: [BinaryOperator::MyIntegerDivide]
