# The syntax that every dialect shares. Names on the right are those that Spark registers.

# Infix operators, loosest first. Each is a call of its own name.
infix:
  - [or]
  - [and]
  - []  # prefix NOT
  - []  # predicates: IN, BETWEEN, LIKE, IS
  - ["=", "==", "<=>", "<>", "!=", "<", "<=", ">", ">="]
  - ["|"]
  - ["^"]
  - ["&"]
  - ["<<", ">>", ">>>"]
  - ["+", "-", "||"]
  - ["*", "/", "%", div]
patterns: [like, ilike, rlike, regexp]
prefix: {"-": negative, "+": positive, "~": "~"}
null_tests: {is: isnull, is not: isnotnull}
trim_sides: {both: trim, leading: ltrim, trailing: rtrim}

# Keywords that are a call even without parentheses.
niladic: [current_date, current_time, current_timestamp, current_user, session_user]

# Words that end an expression or a relation, and so are no alias without AS.
reserved: [
  anti, as, cluster, cross, distribute, else, end, except, fetch, for, from, full, group, having, inner, intersect,
  into, join, lateral, left, limit, minus, natural, offset, "on", order, pivot, qualify, right, select, semi, sort,
  tablesample, then, union, unpivot, using, when, where, window, with]

# Words that a parenthesis follows without their being called.
not_called: [
  all, as, by, exists, filter, from, group, into, join, "on", options, over, partition, select, sets, table,
  tblproperties, using, values, where, with]

# Statements that evaluate no expression and change no table's rows.
inert: [analyze, comment, desc, describe, explain, refresh, show, uncache]

types:
  bigint: bigint
  binary: binary
  boolean: boolean
  date: date
  dec: decimal
  decimal: decimal
  double: double
  float: float
  int: int
  integer: int
  numeric: decimal
  real: float
  smallint: smallint
  string: string
  time: time
  timestamp: timestamp
  timestamp_ltz: timestamp
  timestamp_ntz: timestamp_ntz
  tinyint: tinyint
