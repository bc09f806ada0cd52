# How a call of a SQL function is made through PySpark's DataFrame API. By default it is the member
# of pyspark.sql.functions with that name, and takes its arguments in the same order.

# Python's operators on a Column.
operators: {"+": "+", "-": "-", "*": "*", "/": "/", "%": "%", "=": "==", "!=": "!=", "<": "<", "<=": "<=", ">": ">", ">=": ">=", and: "&", or: "|"}
# These take their two arguments the other way round.
reversed: [ltrim, rtrim, trim]
# The member of this name is not the SQL function, or not for every arity.
unlike: [when, window, session_window, decode, struct, arrays_zip, to_json, reduce, aggregate, java_method, reflect, try_reflect]

# The class in pyspark.sql.types for each of Spark's types.
types:
  boolean: BooleanType
  tinyint: ByteType
  smallint: ShortType
  int: IntegerType
  bigint: LongType
  float: FloatType
  double: DoubleType
  string: StringType
  binary: BinaryType
  date: DateType
  timestamp: TimestampType
# The annotation under which a parameter takes a plain Python value of one of Spark's types.
plain: {int: int, double: float, string: str, boolean: bool}
