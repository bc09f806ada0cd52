# Starts of the classes of Spark's errors that say that the translation, and not the function, was refused.
untranslated: [
  PARSE_, UNRESOLVED_, TABLE_OR_VIEW_NOT_FOUND, UNSUPPORTED_DATATYPE, INVALID_INLINE_TABLE, INVALID_TYPED_LITERAL, AMBIGUOUS_,
  DATATYPE_MISMATCH.CAST_, INVALID_NUMERIC_LITERAL_RANGE, DECIMAL_PRECISION_EXCEEDS, UNSUPPORTED_FEATURE, UNSUPPORTED_GENERATOR,
  FAILED_READ_FILE, PATH_NOT_FOUND, UNSUPPORTED_DATASOURCE_FOR_DIRECT_QUERY]
# These may come from a cast that the test spells, which the engine does in its own way.
cast_errors: [CAST_INVALID_INPUT, CAST_OVERFLOW, NUMERIC_VALUE_OUT_OF_RANGE]
# Calls that only build an argument or look at a result, and so are not what a record tests.
scaffolding: [cast, try_cast, array, make_array, struct, named_struct, map, arrow_typeof, typeof, array_sort, sort_array]
