# The rows of the gap matrix, in order.
#
#   needs  what Spark's facts must say for the row to apply
#   types  the row concerns only parameters that take one of these types
#   each   one row for each argument, shape (constants, columns), type, arity or index boundary
#   shape, ansi, call, column, value, texts   what one call must have, all at once, to cover the row
families:
  integer: &integers [tinyint, smallint, int, bigint]
  floating: &floats [float, double]
  numeric: &numbers [tinyint, smallint, int, bigint, float, double, decimal]

integer_bounds:
  tinyint: ["-128", "127"]
  smallint: ["-32768", "32767"]
  int: ["-2147483648", "2147483647"]
  bigint: ["-9223372036854775808", "9223372036854775807"]

# An integer parameter with one of these names indexes the string or array before it.
index_parameters: [pos, position, index, idx, ordinal, start, startIndex, offset, len, length]
# Text by which Spark's error class or an engine's message speaks of overflow.
overflow_markers: [overflow, out_of_range, out of range]
# What "each accepted type" asks of a parameter that takes any.
any_type_samples: [int, double, string, array]

dimensions:
  - {id: all-scalar, group: Shape, label: all scalar, needs: [row-wise, an-argument], shape: constants}
  - {id: all-array, group: Shape, label: all array, needs: [row-wise, a-column], shape: only-columns}
  - {id: array-scalar, group: Shape, label: array then scalar, needs: [row-wise, two-columns], shape: column-constant}
  - {id: scalar-array, group: Shape, label: scalar then array, needs: [row-wise, two-columns], shape: constant-column}

  - {id: null-argument, group: "NULL", label: NULL in each argument, needs: [an-argument], each: [argument, shape], value: "null"}
  - {id: all-null, group: "NULL", label: all rows NULL, needs: [a-column], column: all-null}
  - {id: some-null, group: "NULL", label: some rows NULL, needs: [a-column], column: some-null}
  - {id: no-null, group: "NULL", label: no rows NULL, needs: [a-column], column: no-null}
  - {id: nested-null, group: "NULL", label: NULL inside an array or map, types: [array, map], value: holds-null}
  - id: null-beside-invalid
    group: "NULL"
    label: NULL beside an invalid argument
    needs: [row-wise, two-columns, run-time-error]
    each: [shape]
    call: null-beside-invalid

  - {id: empty-string, group: Values, label: empty string, types: [string, binary], value: empty}
  - {id: empty-collection, group: Values, label: empty array or map, types: [array, map], value: empty}
  - {id: zero, group: Values, label: zero, types: *numbers, texts: ["0"]}
  - {id: negative-zero, group: Values, label: negative zero, types: *floats, texts: ["-0"]}
  - {id: negative, group: Values, label: negative numbers, types: *numbers, value: negative}
  - {id: integer-bounds, group: Values, label: integer bounds, types: *integers, value: bound}
  - {id: overflow, group: Values, label: overflow and underflow, needs: [overflow], call: overflow}
  - {id: nan, group: Values, label: NaN, types: *floats, texts: [NaN]}
  - {id: infinity, group: Values, label: infinities, types: *floats, texts: [Infinity, -Infinity]}
  - {id: subnormal, group: Values, label: subnormal numbers, types: *floats, value: subnormal}
  - {id: multibyte, group: Values, label: multibyte text, types: [string], value: multibyte}
  - {id: combining, group: Values, label: combining characters, types: [string], value: combining}
  - {id: index-boundary, group: Values, label: index boundaries, needs: [an-index], each: [index]}

  - {id: ansi-on, group: Mode, label: ANSI on, needs: [ansi], each: [shape], ansi: true}
  - {id: ansi-off, group: Mode, label: ANSI off, needs: [ansi], each: [shape], ansi: false}
  - id: ansi-null
    group: Mode
    label: NULL with ANSI on
    needs: [ansi, an-argument]
    each: [shape]
    ansi: true
    value: "null"
  - {id: collation, group: Mode, label: collation, needs: [collation], call: collated}
  - {id: time-zone, group: Mode, label: session time zone, needs: [time-zone], call: zoned}

  - {id: accepted-type, group: Types, label: each accepted type, needs: [an-argument], each: [argument, type]}
  - {id: rejected-type, group: Types, label: a rejected type, needs: [a-typed-parameter], call: rejected}
  - {id: arity, group: Types, label: each arity, each: [arity]}
  - {id: result-type, group: Types, label: result type, call: asserts-type}
  - {id: nullability, group: Types, label: nullability, call: asserts-nullability}

  - {id: releases, group: Versions, label: behaviour differs between releases, needs: [a-change], call: release-specific}
