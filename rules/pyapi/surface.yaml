# The part of PySpark's Python API that `api` compares.

source:
  step: PySpark's source
  paths: [python/pyspark/sql/session.py]
  suffix: .py
  marker: "class SparkSession("
  except: [connect, tests, examples]

# Each group is a module under pyspark.sql, or a class in one.
#   defined_in    the modules whose public functions and classes count, besides those in __all__
#   extends       classes that descend from this one count, besides those in __all__
#   constructed   users call the module's classes, so their parameters and own methods are compared
#   optional      older releases lack it
#   operators     its special methods are part of the API
#   columns       its __getattr__ gives columns or fields, not methods
#   suffix        how a look-alike's own name for the class ends, if not as PySpark's does
#   reached_by    the member that gives an instance, for packages that do not export the class
groups:
  - {name: functions, module: functions, defined_in: [functions, functions.builtin, pandas.functions]}
  - {name: functions.partitioning, module: functions.partitioning, defined_in: [functions.partitioning], optional: true}
  - {name: SparkSession, module: session, class: true, operators: true, suffix: Session}
  - {name: SparkSession.builder, module: session, class: true, nested: Builder, reached_by: SparkSession.builder}
  - {name: DataFrame, module: dataframe, class: true, operators: true, columns: true}
  - {name: DataFrameNaFunctions, module: dataframe, class: true, reached_by: DataFrame.na}
  - {name: DataFrameStatFunctions, module: dataframe, class: true, reached_by: DataFrame.stat}
  - {name: Column, module: column, class: true, operators: true, columns: true}
  - {name: GroupedData, module: group, class: true, reached_by: DataFrame.groupBy}
  - {name: Window, module: window, class: true}
  - {name: WindowSpec, module: window, class: true, reached_by: Window.partitionBy}
  - {name: DataFrameReader, module: readwriter, class: true, reached_by: SparkSession.read}
  - {name: DataFrameWriter, module: readwriter, class: true, reached_by: DataFrame.write}
  - {name: DataFrameWriterV2, module: readwriter, class: true, reached_by: DataFrame.writeTo}
  - {name: MergeIntoWriter, module: merge, class: true, reached_by: DataFrame.mergeInto, optional: true}
  - {name: streaming.DataStreamReader, module: streaming.readwriter, class: true, reached_by: SparkSession.readStream}
  - {name: streaming.DataStreamWriter, module: streaming.readwriter, class: true, reached_by: DataFrame.writeStream}
  - {name: Catalog, module: catalog, class: true, reached_by: SparkSession.catalog}
  - {name: types, module: types, extends: DataType, constructed: true, columns: true}

# Special methods that are no operators, and constants that users have no use for.
plumbing: [EPOCH_ORDINAL, __init__, __new__, __repr__, __str__, __hash__, __dir__, __getattr__, __nonzero__, __div__, __rdiv__]

# Special methods that are there only to raise, which PySpark 4 hides behind its dispatch.
refusals: [__bool__, __contains__, __iter__]

# Directories of a repository that do not hold the package itself.
elsewhere: [tests, test, docs, examples, typings, stubs, build, dist, venv, site-packages, vendor, third_party, benchmarks]

# The SQL function behind each member of pyspark.sql.functions that is not simply its name in lower case.
sql_names:
  approxCountDistinct: approx_count_distinct
  bitwiseNOT: "~"
  bitwise_not: "~"
  countDistinct: count
  count_distinct: count
  create_map: map
  negate: negative
  sumDistinct: sum
  sum_distinct: sum
  toDegrees: degrees
  toRadians: radians
