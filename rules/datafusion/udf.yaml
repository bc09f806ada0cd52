# How DataFusion declares and registers its functions.

# The crates that were not written for Spark: the name that imports each, and its directory
# beside the Spark crate's. Their unit tests say nothing of Spark, and are not read.
core_crates:
  datafusion_functions: functions
  datafusion_functions_aggregate: functions-aggregate
  datafusion_functions_nested: functions-nested
  datafusion_functions_table: functions-table
  datafusion_functions_window: functions-window

# The functions of lib.rs whose names start with this list all that SQL can call.
registry_prefix: all_default_

# Modules that only wrap functions for the DataFrame API.
wrapper_modules: [expr_fn]

# The traits that make a function. `wrapper` is the type that the registry holds, `evaluates` the
# methods that compute (the main one first), and `field` the method that gives the result's
# type and nullability. Without that, the type is return_type's and the result is nullable.
traits:
  - name: ScalarUDFImpl
    kind: scalar
    wrapper: ScalarUDF
    evaluates: [invoke_with_args, invoke_batch, invoke]
    field: return_field_from_args
    coerces: coerce_types
  - name: HigherOrderUDFImpl
    kind: scalar
    wrapper: HigherOrderUDF
    evaluates: [invoke_with_args]
    field: return_field_from_args
  - name: AggregateUDFImpl
    kind: aggregate
    wrapper: AggregateUDF
    evaluates: [accumulator, create_groups_accumulator, create_sliding_accumulator]
    field: return_field
    coerces: coerce_types
  - name: WindowUDFImpl
    kind: window
    wrapper: WindowUDF
    evaluates: [partition_evaluator]
    field: field
    coerces: coerce_types
  - name: TableFunctionImpl
    kind: table
    wrapper: TableFunction
    evaluates: [call_with_args, call]

# The method by which a function is replaced with another expression before it runs.
rewrites: simplify

# The trait that plans SQL's special forms, and the keywords that lead to each of its methods.
planner_trait: ExprPlanner
planned_syntax:
  plan_extract: [extract]
  plan_overlay: [overlay]
  plan_position: [position]
  plan_substring: [substring, substr]
# These methods take calls that name a function, and hand it other arguments than were written.
rearranging_syntax: [plan_make_map]

# If one of these methods says so, WITHIN GROUP gives an aggregate an argument that the call does not list.
within_group: [supports_within_group_clause, is_ordered_set_aggregate]

# What the macros that the Spark crate takes from core come to, so that it can be read alone.
prelude: |
  macro_rules! make_udf_function {
      ($t:ty, $f:ident) => { fn $f() { ScalarUDF::from(<$t>::new()) } };
      ($t:ty, $f:ident, $make:expr $(,)?) => { fn $f() { ScalarUDF::from(($make)()) } };
  }
  macro_rules! make_udf_function_with_config {
      ($t:ty, $f:ident) => { fn $f(config: C) { ScalarUDF::from(<$t>::new_with_config(config)) } };
  }
  macro_rules! export_functions { ($($any:tt)*) => {}; }

doc_macro: export_functions
doc_attribute: user_doc

ansi_flag: enable_ansi_mode

errors:
  # A macro with this suffix gives an Err, unless it has one of the other affixes.
  macro_suffix: _err
  bare_suffix: _datafusion_err
  assert_prefix: assert
  # These mark a broken invariant, which no query should meet.
  internal: [internal_err, internal_datafusion_err, Internal]
  types: [ArrowError, DataFusionError]
  unimplemented: [not_impl_err, todo, unimplemented]
  # A function from under one of these paths words its own errors.
  libraries: {"arrow::compute": arrow}
  # A message that matches is about the number, the types or the shapes of the arguments.
  misuse: '(?i)\barg|\btypes?\b|data_?type|unsupported|support|expect|downcast|cannot cast|could not cast|must be (an? )?(list|array|string|scalar|constant|non-null)'

todo: '\b(TODO|FIXME)s?\b'

# A sentence of a function's documentation states a limit if it matches `limit` and not `about_others`.
caveats:
  limit: '(?i)not (yet |currently )?(implemented|supported)|unsupported|(does not|doesn.t) (yet |currently )?(support|handle|implement)|(currently|for now),? only|only .{0,40}\b(is|are) (currently )?supported|only supports|(unlike|differs? from|differences? (from|with)|diverges? from) (apache )?spark|limitation'
  about_others: '(?i)^(spark|datafusion)(.s \w+)? (only|does)'
