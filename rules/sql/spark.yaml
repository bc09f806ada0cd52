backslash_escapes: true
double_quoted_strings: true
operators_call_functions: true
paths_after_colon: true
default_decimal: decimal(10,0)
first_column: col
types: {byte: tinyint, short: smallint, long: bigint, void: void, variant: variant}
number_suffixes: {"y": tinyint, s: smallint, l: bigint, f: float, d: double, bd: decimal}
constructors: {array: array, map: map, struct: struct, named_struct: named struct}
type_probe: typeof
