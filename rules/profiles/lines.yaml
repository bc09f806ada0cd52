# The built-in profiles. One that is named for a release takes the last entry that is not newer.
lines:
  - from: "3.4"
    ansi: false
    # What makes Spark 4, or an engine that follows it, behave as Spark 3 does.
    related:
      spark.sql.legacy.codingErrorAction: "true"
      spark.sql.legacy.disableMapKeyNormalization: "true"
      spark.sql.legacy.javaCharsets: "true"
      spark.sql.legacy.raiseErrorWithoutErrorClass: "true"
      spark.sql.legacy.timeParserPolicy: EXCEPTION
    engines:
      sparkless: {sparkless.pyspark.compat: "3.5"}
  - from: "4.0"
    ansi: true
    related:
      spark.sql.legacy.codingErrorAction: "false"
      spark.sql.legacy.disableMapKeyNormalization: "false"
      spark.sql.legacy.javaCharsets: "false"
      spark.sql.legacy.raiseErrorWithoutErrorClass: "false"
      spark.sql.legacy.timeParserPolicy: CORRECTED
    engines:
      sparkless: {sparkless.pyspark.compat: "4.0"}

# A setting can name a class to load, a host or a directory. So a file in the audited tree may give a setting
# only a switch or a small number, unless it is one of these, and of Spark's settings only those of SQL.
worded_settings:
  - spark.sql.binaryOutputStyle
  - spark.sql.legacy.timeParserPolicy
  - spark.sql.mapKeyDedupPolicy
  - spark.sql.session.timeZone
  - spark.sql.storeAssignmentPolicy
  - spark.sql.timestampType
sql_prefix: spark.sql.
mode_setting: spark.sql.ansi.enabled
