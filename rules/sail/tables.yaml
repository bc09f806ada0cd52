# Where Sail lists its functions. A table is a function whose name starts with the marker's.
tables:
  step: function tables
  paths: [crates/sail-plan/src/function]
  suffix: .rs
  marker: fn list_built_in_
  except: [tests]
# A table's kind, by a word in its name or its return type. The first that fits wins.
kinds:
  - {word: generator, kind: generator}
  - {word: TableFunction, kind: table}
  - {word: AggFunction, kind: aggregate}
  - {word: WinFunction, kind: window}
  - {word: "", kind: scalar}
# The builder of an entry that only says that it is not implemented.
placeholder: unknown

# Spark registers SQL's own syntax as functions. Sail has the form if its analyser matches on this node.
analyser:
  step: SQL analyser
  paths: [crates/sail-sql-analyzer/src/expression.rs]
  suffix: .rs
  marker: fn from_ast_expression
syntax:
  "<>": BinaryOperator::LtGt
  "||": BinaryOperator::StringConcat
  between: Expr::Between
  case: AtomExpr::Case
  cast: AtomExpr::Cast
