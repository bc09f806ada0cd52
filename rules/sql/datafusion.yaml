wide_literals: true
default_decimal: decimal(38,10)
first_column: column
types:
  bool: boolean
  bytea: binary
  char: string
  float4: float
  float8: double
  int2: smallint
  int4: int
  int8: bigint
  text: string
  timestamptz: timestamp
  varchar: string
constructors: {array: array, make_array: array, map: map of arrays, struct: struct, named_struct: named struct}
type_probe: arrow_typeof
engine_cast: arrow_cast
spark_cast: spark_cast
renamed: {make_array: array, arrow_typeof: typeof, map/2: map_from_arrays, array_length/1: size, bitwise_not: "~"}
own_operators: [/, "||"]
