# What is no divergence, though two answers differ.

# Java and C promise these only to about one unit in the last place, and JVMs differ among themselves.
transcendental:
  tolerance: {double: 1.0e-14, float: 1.0e-6}
  functions: [
    acos, acosh, asin, asinh, atan, atan2, atanh, cbrt, cos, cosh, cot, csc, degrees, exp, expm1, hypot, ln, log,
    log10, log1p, log2, pow, power, radians, sec, sin, sinh, tan, tanh]

# The order in which these add up their rows is the plan's choice. Near zero, the tolerance is absolute.
accumulated:
  tolerance: {double: 1.0e-11, float: 1.0e-5}
  functions: [
    avg, corr, covar_pop, covar_samp, kurtosis, mean, median, percentile, percentile_cont, regr_avgx, regr_avgy,
    regr_intercept, regr_r2, regr_slope, regr_sxx, regr_sxy, regr_syy, skewness, std, stddev, stddev_pop, stddev_samp,
    sum, try_avg, try_sum, var_pop, var_samp, variance, vector_cosine_similarity, vector_inner_product,
    vector_l2_distance, vector_norm]

# Spark does not define the order of these arrays. Nor does it define that of any map's entries.
unordered: [array_agg, collect_list, collect_set, collect_union, map_entries, map_keys, map_values]

# Their values come from the clock, the session, chance or the plan. Only types, NULLs and errors are compared.
unrepeatable: [
  any_value, curdate, current_catalog, current_database, current_date, current_path, current_schema, current_time,
  current_timestamp, current_timezone, current_user, input_file_block_length, input_file_block_start, input_file_name,
  localtimestamp, mode, monotonically_increasing_id, now, session_user, spark_partition_id, user, uuid, version]
# These repeat their value only from the arity at which they take a seed, or a cipher's mode.
seeded: {aes_encrypt: 3, rand: 1, randn: 1, random: 1, randstr: 2, shuffle: 2, uniform: 3}
# These read the clock when they have no argument.
clock_without_arguments: [unix_timestamp]
# With an argument of such a type or value, these give a Java object's address, or what a method or a cipher draws.
chance_arguments:
  - {functions: [format_string, printf], types: [binary, array, map, struct, variant]}
  - {functions: [java_method, reflect, try_reflect], values: [randomUUID, random]}
  - {functions: [aes_encrypt], values: [GCM, CBC, DEFAULT]}
  - {functions: [shuffle], types: [void]}

# Spark answers these otherwise in a column than as constants, so no column is made of them. A rule without functions is for all.
only_as_constants:
  - {values: [epoch, now, today, tomorrow, yesterday]}
  - {functions: [date_add, dateadd, date_sub], types: [string]}
  # Spark takes these for not nullable, and reads a NULL result of a column as a number.
  - {functions: [element_at, levenshtein], nulls: true}

# Starts of the classes of Spark's errors that are accidents of Spark's own, which no engine should copy.
spark_accidents: [
  INTERNAL_ERROR, AssertionError, ClassCastException, CompileException, ExecutionException, InterruptedException, MatchError,
  NullPointerException, OutOfMemoryError, StackOverflowError, ArrayIndexOutOfBoundsException,
  NegativeArraySizeException, UNRESOLVED_ROUTINE, UNSUPPORTED_TIME_TYPE]

# Classes of an engine's errors that a library words, so that only the error itself is compared.
library_errors: [Arrow error, External error, Internal error]
