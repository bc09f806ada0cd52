# How causes are named, ranked and matched with static findings.

# What sets a fault off. The key is the finding's subject, and the phrase goes into its message.
traits:
  "null": for a NULL argument
  null-item: for a NULL inside an array, map or struct
  non-finite: for NaN or an infinity
  negative-zero: for negative zero
  zero: for zero
  negative: for a negative number
  extreme: for a very large or very small number
  empty: for an empty string or collection
  non-ascii: for text outside ASCII
  white-space: for white space or a control character
  far-date: for a date far from the present
  before-epoch: for a time before 1970
  repeated: for a repeated item
  nested: for nested collections
  mixed-types: for numbers of different types

# Other subjects that a message has words for.
phrases:
  cast: for an argument that Spark casts
  cast failure: where the implicit cast of an argument can fail
  coercion: for arguments that Spark casts
  column: for a column, though not for the same scalars
  column null: for a NULL beside or in a column, though not for the same scalars
  encoding: in another Arrow encoding
  slice: for a column that is a slice of a longer array
  untyped null: for an untyped NULL

# Starts of the classes of Spark's errors that an argument's type causes, whatever its value.
signature_errors: [WRONG_NUM_ARGS, DATATYPE_MISMATCH]
# Classes that one missing check raises in turn, by the type.
same_errors:
  BINARY_ARITHMETIC_OVERFLOW: ARITHMETIC_OVERFLOW
  INTERVAL_ARITHMETIC_OVERFLOW: ARITHMETIC_OVERFLOW
  NUMERIC_VALUE_OUT_OF_RANGE: ARITHMETIC_OVERFLOW
  ArithmeticException: ARITHMETIC_OVERFLOW
cast_errors: [CAST_INVALID_INPUT, CAST_OVERFLOW]

# The order of probe's report.
order: [
  probe-panic, probe-value, probe-null, probe-no-error, probe-ansi, probe-setting, probe-raises, probe-column,
  probe-shape, probe-encoding, probe-result-type, probe-refused, probe-untyped-null, probe-accepted,
  probe-nullability, probe-error-text, probe-casts]

# For a static rule, the proven findings that replace it: each a rule, a subject, or a rule and a subject.
# Any static finding is also replaced by a proven one of its kind that shows the same query.
replaces:
  ansi-ignored: [probe-ansi]
  ansi-needless: [probe-ansi]
  binary-rounding: [probe-value value]
  column-refused: [probe-shape]
  copies-missing-element: [probe-panic]
  date-range-narrow: [far-date]
  date-range-panics: [probe-panic]
  division-panics: [probe-panic]
  error-text: [probe-error-text]
  float-text: [type floating]
  float-zero-divisor: [zero]
  float-zero-divisor-ansi: [probe-ansi]
  logarithm-of-zero: [zero, negative, not-null]
  nanosecond-range: [far-date]
  narrow-bit-count: [negative]
  negative-as-size: [probe-panic]
  null-after-validation: [probe-null null]
  null-refused: [probe-null null]
  null-row-read: [probe-null column null]
  nullable-too-narrow: [probe-nullability narrower]
  nullable-too-wide: [probe-nullability wider]
  nullable-ignores-argument: [probe-nullability narrower]
  overflow-raises: [probe-ansi, probe-raises extreme]
  power-of-one: [non-finite]
  result-not-as-declared: [probe-encoding]
  result-type: [probe-result-type type]
  seeded-generator: [probe-value]
  shape-without-arm: [probe-shape]
  signature-arity: [probe-refused arity]
  signature-casts: [probe-casts]
  signature-extra-arity: [probe-accepted arity]
  signature-type: [probe-refused types]
  signature-untyped-null: [probe-untyped-null]
  slice-offset-ignored: [slice]
  strftime-pattern: [probe-value value]
  truncates-before-epoch: [before-epoch]
  type-panics: [probe-panic]
  type-without-arm: [probe-refused types, probe-encoding]
  type-without-arm-in-shape: [probe-shape, probe-column, probe-encoding]
  unchecked-arithmetic: [probe-panic extreme]
  unicode-trim: [white-space]
  untyped-null-without-arm: [probe-untyped-null]
  url-dialect: [probe-value]
  value-refused: [probe-raises]
  zero-test-misses-negative-zero: [negative-zero]
