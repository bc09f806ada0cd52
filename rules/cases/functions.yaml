# Which language each argument is written in. A function that is not here gets its signature's types
# and the values of Spark's own tests.
#
# A form names a language or a type for each position, or _ for neither. It serves calls of its own
# length, and those of any length that has no form. With "only", other lengths are not the function's
# own: its class has constructors that SQL does not reach.
bindings:
  - {functions: [parse_url, try_parse_url], forms: [[url, url-part], [url, query-part, url-key]]}
  - {functions: [url_decode, try_url_decode, url_encode], forms: [[url-text]]}
  - {functions: [date_format], forms: [[_, date-pattern]]}
  - {functions: [from_unixtime], forms: [[_, date-pattern]]}
  - functions: [to_date, try_to_date, to_timestamp, try_to_timestamp, to_timestamp_ltz, to_timestamp_ntz, unix_timestamp, to_unix_timestamp]
    forms: [[timestamp-text], [formatted-timestamp, date-pattern]]
  - {functions: [date, timestamp], forms: [[timestamp-text]]}
  - {functions: [to_time, try_to_time, time], forms: [[time-text, time-pattern]]}
  - {functions: [tinyint, smallint, int, bigint, float, double, decimal], forms: [[number-text]]}
  - {functions: [boolean], forms: [[boolean-text]]}
  - {functions: [cast], forms: [[number-text], [timestamp-text], [boolean-text], [interval-text]]}
  - {functions: [from_utc_timestamp, to_utc_timestamp], forms: [[_, zone]]}
  - {functions: [convert_timezone], forms: [[zone, _], [zone, zone, _]]}
  - {functions: [next_day], forms: [[_, day-name]]}
  - {functions: [date_trunc, time_trunc, time_diff], forms: [[date-unit, _, _]]}
  - {functions: [trunc], forms: [[_, date-unit]]}
  - {functions: [date_part, datepart, extract], forms: [[date-field, _]]}
  - functions: [make_date, make_timestamp, make_timestamp_ltz, make_timestamp_ntz, try_make_timestamp, try_make_timestamp_ltz, try_make_timestamp_ntz]
    forms: [[year, month, day, hour, minute, seconds, zone]]
  - {functions: [time_bucket], forms: [["interval day to second", timestamp, timestamp], ["interval year to month", timestamp, timestamp]]}
  - {functions: [make_time], forms: [[hour, minute, seconds]]}
  - {functions: [window], forms: [[timestamp, duration]], only: true}
  - {functions: [rlike, regexp, regexp_like, regexp_count, regexp_substr], forms: [[regex-subject, regex]]}
  - {functions: [regexp_extract, regexp_extract_all, regexp_instr], forms: [[regex-subject, regex, group-index]]}
  - {functions: [regexp_replace], forms: [[regex-subject, regex, replacement, size]]}
  - {functions: [split], forms: [[regex-subject, regex, size]]}
  - {functions: [like, ilike], forms: [[_, like-pattern, escape-character]]}
  - {functions: [format_string, printf], forms: [[format, _, _]]}
  - {functions: [to_char, to_varchar], forms: [[_, number-format], [timestamp, date-pattern]]}
  - {functions: [to_number, try_to_number], forms: [[formatted-number, number-format]]}
  - {functions: [format_number], forms: [[_, scale], [_, decimal-pattern]]}
  - {functions: [conv], forms: [[digits, radix, radix]]}
  - {functions: [unhex], forms: [[hex-text]]}
  - {functions: [unbase64], forms: [[base64-text]]}
  - {functions: [to_binary, try_to_binary], forms: [[hex-text, binary-format], [base64-text, binary-format]]}
  - {functions: [encode], forms: [[_, charset]]}
  - {functions: [decode], forms: [[binary, charset], [_, _, _], [_, _, _, _]]}
  - {functions: [luhn_check], forms: [[card-number]]}
  - {functions: [soundex], forms: [[surname]]}
  - {functions: [get_json_object, variant_get, try_variant_get], forms: [[json, json-path], [_, json-path, type-name]]}
  - {functions: [json_tuple], forms: [[json, json-key, json-key, json-key]]}
  - {functions: [json_array_length, json_object_keys, parse_json, try_parse_json, schema_of_json], forms: [[json, options]]}
  - {functions: [from_json], forms: [[json, schema, options]]}
  - {functions: [from_csv], forms: [[csv, schema, options]]}
  - {functions: [from_xml], forms: [[xml, schema, options]]}
  - {functions: [schema_of_csv], forms: [[csv, options]]}
  - {functions: [schema_of_xml], forms: [[xml, options]]}
  - {functions: [to_json, to_csv, to_xml], forms: [[_, options]]}
  - functions: [xpath, xpath_boolean, xpath_double, xpath_number, xpath_float, xpath_int, xpath_long, xpath_short, xpath_string]
    forms: [[xml, xpath]]
  - {functions: [str_to_map], forms: [[key-values, pair-delimiter, key-delimiter]]}
  - {functions: [split_part, substring_index], forms: [[delimited, delimiter, _]]}
  - {functions: [find_in_set], forms: [[delimiter, delimited]]}
  - {functions: [mask], forms: [[_, character, character, character, character]]}
  - {functions: [collate], forms: [[_, collation-name]]}
  - {functions: [sentences], forms: [[prose, language-code, country-code]]}
  - {functions: [aes_decrypt, try_aes_decrypt], forms: [[_, aes-key, aes-mode, aes-padding]]}
  - {functions: [aes_encrypt], forms: [[_, aes-key, aes-mode, aes-padding]]}
  - {functions: [reflect, try_reflect, java_method], forms: [[java-class, java-method, _]]}
  - {functions: [st_geogfromwkb, st_geomfromwkb], forms: [[well-known-binary, _]]}
  - {functions: [st_asbinary], forms: [[_, endianness]]}
  - {functions: [named_struct], forms: [[field-name, _], [field-name, _, field-name, _]]}
  - {functions: [stack], forms: [[group-index, _, _]]}
  - {functions: [space, randstr], forms: [[size, _]]}
  - {functions: [repeat, array_repeat, lpad, rpad, array_insert], forms: [[_, size, _]]}
  - {functions: [round, bround, ceil, ceiling, floor], forms: [[_, scale]]}
  - {functions: [sha2], forms: [[_, digest-bits]]}
  - {functions: [char, chr], forms: [[code-point]]}
  - {functions: [percentile], forms: [[_, fraction, accuracy]]}
  - {functions: [percentile_cont, percentile_disc], forms: [[double, fraction], [int, fraction], ["decimal(5,2)", fraction]], only: true}
  - {functions: [rank, dense_rank, percent_rank, uuid], forms: [[]], only: true}
  - {functions: [hour, minute, second], forms: [[_]], only: true}
  - {functions: [approx_percentile, percentile_approx], forms: [[_, fraction, accuracy]]}
  - {functions: [approx_count_distinct], forms: [[_, fraction]]}
  - {functions: [count_min_sketch], forms: [[_, fraction, fraction, _]]}
  - {functions: [approx_top_k, approx_top_k_accumulate, histogram_numeric], forms: [[_, accuracy, accuracy]]}
  - {functions: [transform], forms: [[_, transformer]]}
  - {functions: [filter, exists, forall], forms: [[_, predicate]]}
  - {functions: [aggregate, reduce], forms: [[_, _, combiner, transformer]]}
  - {functions: [zip_with], forms: [[_, _, combiner]]}
  - {functions: [array_sort], forms: [[_, comparator]]}
  - {functions: [transform_keys, transform_values], forms: [[_, entry-function]]}
  - {functions: [map_filter], forms: [[_, entry-predicate]]}
  - {functions: [map_zip_with], forms: [[_, _, entry-combiner]]}
  - {functions: [hll_sketch_estimate, hll_union], forms: [[hll-sketch, hll-sketch, _]]}
  - {functions: [hll_union_agg], forms: [[hll-sketch, _]]}
  - {functions: [theta_sketch_estimate, theta_union, theta_difference, theta_intersection], forms: [[theta-sketch, theta-sketch, _]]}
  - {functions: [theta_union_agg, theta_intersection_agg], forms: [[theta-sketch, _]]}
  - {functions: [kll_merge_agg_bigint, kll_sketch_get_n_bigint, kll_sketch_get_rank_bigint, kll_sketch_to_string_bigint], forms: [[kll-bigint-sketch, _]]}
  - {functions: [kll_merge_agg_double, kll_sketch_get_n_double, kll_sketch_get_rank_double, kll_sketch_to_string_double], forms: [[kll-double-sketch, _]]}
  - {functions: [kll_merge_agg_float, kll_sketch_get_n_float, kll_sketch_get_rank_float, kll_sketch_to_string_float], forms: [[kll-float-sketch, _]]}
  - {functions: [kll_sketch_get_quantile_bigint], forms: [[kll-bigint-sketch, fraction]]}
  - {functions: [kll_sketch_get_quantile_double], forms: [[kll-double-sketch, fraction]]}
  - {functions: [kll_sketch_get_quantile_float], forms: [[kll-float-sketch, fraction]]}
  - {functions: [kll_sketch_merge_bigint], forms: [[kll-bigint-sketch, kll-bigint-sketch]]}
  - {functions: [kll_sketch_merge_double], forms: [[kll-double-sketch, kll-double-sketch]]}
  - {functions: [kll_sketch_merge_float], forms: [[kll-float-sketch, kll-float-sketch]]}
  - functions: [tuple_sketch_estimate_double, tuple_sketch_summary_double, tuple_sketch_theta_double, tuple_intersection_agg_double]
    forms: [[tuple-double-sketch, summary-mode]]
  - functions: [tuple_sketch_estimate_integer, tuple_sketch_summary_integer, tuple_sketch_theta_integer, tuple_intersection_agg_integer]
    forms: [[tuple-integer-sketch, summary-mode]]
  - {functions: [tuple_union_agg_double], forms: [[tuple-double-sketch, _, summary-mode]]}
  - {functions: [tuple_union_agg_integer], forms: [[tuple-integer-sketch, _, summary-mode]]}
  - {functions: [tuple_difference_double, tuple_intersection_double], forms: [[tuple-double-sketch, tuple-double-sketch, summary-mode]]}
  - {functions: [tuple_difference_integer, tuple_intersection_integer], forms: [[tuple-integer-sketch, tuple-integer-sketch, summary-mode]]}
  - {functions: [tuple_difference_theta_double, tuple_intersection_theta_double], forms: [[tuple-double-sketch, theta-sketch, summary-mode]]}
  - {functions: [tuple_difference_theta_integer, tuple_intersection_theta_integer], forms: [[tuple-integer-sketch, theta-sketch, summary-mode]]}
  - {functions: [tuple_union_double], forms: [[tuple-double-sketch, tuple-double-sketch, _, summary-mode]]}
  - {functions: [tuple_union_integer], forms: [[tuple-integer-sketch, tuple-integer-sketch, _, summary-mode]]}
  - {functions: [tuple_union_theta_double], forms: [[tuple-double-sketch, theta-sketch, _, summary-mode]]}
  - {functions: [tuple_union_theta_integer], forms: [[tuple-integer-sketch, theta-sketch, _, summary-mode]]}

# These take a type as well as their argument.
with_target: [cast]

# Their work grows with their arguments' values, so they get ordinary values only.
costly: [
  sequence, range, time_bucket, window, randstr, stack, percentile, count_min_sketch, histogram_numeric,
  approx_count_distinct, approx_top_k, approx_top_k_accumulate, hll_sketch_agg, theta_sketch_agg, tuple_sketch_agg_double, tuple_sketch_agg_integer]

# No call is made of these.
omitted:
  - reason: it needs a package that Spark does not ship with
    functions: [from_avro, to_avro, schema_of_avro, from_protobuf, to_protobuf]
  - reason: it needs a query around it, with grouping sets, a window or a metric view
    functions: [grouping, grouping_id, session_window, window_time, measure]
  - reason: it describes the running Spark
    functions: [collations, sql_keywords, python_worker_logs]
