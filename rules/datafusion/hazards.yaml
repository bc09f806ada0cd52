# Operations of Rust, Arrow and chrono that treat some values otherwise than Java does.
# A pattern matches while a function's body is evaluated, and only on values that come from its arguments.
#
#   rule        the finding in rules/findings; its check says what Spark must do for it to count
#   operations  names of methods and functions (Type::name if the name alone says too little), operators, "negation" or "[]"
#   operands    one entry for each operand from the first, a method's receiver included
#   mode        ansi or legacy, if it is a hazard in one mode only
#   values      the values that show it, for the arguments involved in order: min, max, null or a text;
#               without them the finding has no query
#   distinct    the operands must come from different arguments
#   once        an argument has one finding, whichever operations it meets
#   untraced    it counts even if the argument's position was lost on the way
#
# An operand is an argument's own value in one row, unless:
#   column      it is the whole array, or the planner's expression
#   via         it is the result of one of these operations on the argument's own value ("as" is a lossy cast)
#   derived     any number of operations may come before
#   bystander   it may be anything, or anything made by an operation in via
#   constant    it is one of these numbers or variants
# and it may be narrowed by:
#   families    the argument's family of types, from flow.yaml
#   native      its Rust type
#   sole        it is derived from one argument only
#   full        it has not been widened
#   tested      never: no test has looked at the argument yet; sign: only tests of its sign have
patterns:
  # Integers
  - rule: unchecked-arithmetic
    operations: ["+", "*"]
    operands:
      - &whole {families: [signed, date, timestamp], full: true, tested: never}
      - &unchecked {families: [signed], tested: never}
    distinct: true
    values: [max, max]
  - rule: unchecked-arithmetic
    operations: ["-"]
    operands: [*whole, *unchecked]
    distinct: true
    values: [min, max]
  - rule: unchecked-arithmetic
    operations: [negation, abs]
    operands: [{families: [signed], full: true, tested: sign}]
    values: [min]
  - rule: unchecked-arithmetic
    operations: ["+"]
    operands: [{families: [signed], full: true, tested: sign}, {constant: ["1"]}]
    values: [max]
  - rule: overflow-raises
    operations: [ok_or, ok_or_else]
    operands: [{families: [signed, date], via: [checked_add, checked_mul], tested: never}]
    mode: legacy
    values: [max, max]
  - rule: overflow-raises
    operations: [ok_or, ok_or_else]
    operands: [{families: [signed, date], via: [checked_sub, checked_neg, checked_abs], tested: never}]
    mode: legacy
    values: [min, max]
  - rule: overflow-raises
    operations: [add, mul]
    operands: [&integers {families: [signed], column: true}, *integers]
    mode: legacy
    values: [max, max]
  - rule: overflow-raises
    operations: [sub, neg]
    operands: [*integers]
    mode: legacy
    values: [min, max]
  - rule: narrow-bit-count
    operations: [count_ones, count_zeros, leading_zeros, leading_ones]
    operands: [{families: [signed], native: [i8, i16]}]
    values: ["-1"]
  - rule: negative-as-size
    operations: ["[]", repeat]
    operands: [{bystander: true}, &size {families: [signed], via: [as], native: [usize], tested: never}]
    values: ["-1"]
  - rule: negative-as-size
    operations: [with_capacity]
    operands: [*size]
    values: ["-1"]
  - rule: division-panics
    operations: ["/", "%", div_euclid, rem_euclid, wrapping_div, wrapping_rem]
    operands: [{bystander: true}, {families: [signed], tested: never}]
    values: ["0"]

  # Results that depend on the value, unwrapped
  - rule: unwrap-on-value
    operations: [unwrap, expect]
    operands: [{families: [signed], via: [from_u32, from_digit, to_usize], tested: never}]
    values: ["-1"]
    untraced: true
  - rule: unwrap-on-value
    operations: [unwrap, expect]
    operands:
      - families: [signed, date, timestamp]
        via: [checked_add, checked_mul, checked_pow, from_timestamp, from_timestamp_millis, from_timestamp_micros, timestamp_opt,
              from_ymd_opt, from_hms_opt, from_num_days_from_ce_opt, to_naive_date_opt, as_date, as_datetime, date32_to_datetime]
        tested: never
    values: [max, max, max]
  - rule: unwrap-on-value
    operations: [unwrap, expect]
    operands: [{families: [string], via: [parse, from_str, from_str_radix], tested: never}]
    values: ["?"]
  - rule: unwrap-on-value
    operations: [unwrap, expect]
    operands: [{families: [binary], via: [from_utf8], tested: never}]
    values: [ff]

  # Floats
  - rule: zero-test-misses-negative-zero
    operations: [eq, neq]
    operands: [&floats {families: [float], column: true}, {bystander: true, via: [new_zero]}]
    values: ["-0"]
  - rule: float-zero-divisor
    operations: [rem, div]
    operands: [{bystander: true}, *floats]
    mode: legacy
    values: ["0"]
  - rule: float-zero-divisor-ansi
    operations: [rem, div]
    operands: [{bystander: true}, *floats]
    mode: ansi
    values: ["0"]
  - rule: power-of-one
    operations: [powf]
    operands: [{families: [float], tested: sign}, {families: [float], tested: sign}]
    distinct: true
    values: ["1", NaN]
  - rule: binary-rounding
    operations: [round]
    operands: [{families: [float], via: ["*"], derived: true}]
    distinct: true
    values: ["1.005", "2"]
  - rule: logarithm-of-zero
    operations: [ln, log2, log10]
    operands: [{families: [float], tested: never}]
    values: ["0"]
  - rule: float-text
    operations: [to_string]
    operands: [{families: [float], tested: never}]
    values: ["1e+10"]

  # Dates and times
  - rule: date-range-panics
    operations: [to_naive_date, from_num_days_from_ce]
    operands: [{families: [date], tested: never}]
    values: [max]
  - rule: date-range-panics
    operations: ["+"]
    operands: [{families: [date], via: [to_naive_date, to_naive_date_opt]}, {bystander: true, via: [days, weeks, new]}]
    values: ["+262142-12-31"]
  - rule: date-range-narrow
    operations: [to_naive_date_opt]
    operands: [{families: [date], tested: never}]
    values: ["+300000-01-01"]
  - rule: date-range-narrow
    operations: [date_part]
    operands: [{families: [date], column: true}]
    values: ["+300000-01-01"]
  - rule: strftime-pattern
    operations: [with_date_format, with_datetime_format, with_timestamp_format, with_time_format, parse_from_str]
    operands: [{bystander: true}, {families: [string]}]
    once: true
    values: ["{sample}"]
  - rule: strftime-pattern
    operations: ["StrftimeItems::new"]
    operands: [{families: [string]}]
    once: true
    values: ["{sample}"]
  - rule: nanosecond-range
    operations: [cast_to, cast]
    operands: [{families: [date], column: true}, {constant: [Timestamp(Nanosecond)]}]
    values: ["9999-12-31"]
  - rule: truncates-before-epoch
    operations: [cast_to, cast]
    operands: [{families: [timestamp], column: true}, {constant: [Timestamp(Second), Timestamp(Millisecond)]}]
    values: ["1969-12-31 23:59:59.999999"]
  - rule: truncates-before-epoch
    operations: ["/"]
    operands: [{families: [timestamp], tested: never}]
    values: ["1969-12-31 23:59:59.999999"]

  # Text
  - rule: unicode-trim
    operations: [trim, trim_start]
    operands: [{families: [string]}]
    values: ["\u2003{sample}"]
  - rule: unicode-trim
    operations: [trim_end]
    operands: [{families: [string]}]
    values: ["{sample}\u2003"]
  - rule: regex-dialect
    operations: ["Regex::new", "RegexBuilder::new"]
    operands: [{families: [string], derived: true, sole: true}]
    once: true
    values: ["(?=.)"]
  - rule: regex-dialect
    operations: [regexp_is_match, regexp_match]
    operands: [{bystander: true}, {families: [string], column: true}]
    once: true
    values: ["(?=.)"]
  - rule: like-escape
    operations: [like, ilike, nlike, nilike]
    operands: [{bystander: true}, {families: [string], column: true}]
    values: ['\a']
  - rule: url-dialect
    operations: ["Url::parse"]
    operands: [{families: [string]}]
    values: ["HTTP://Example.org/a/../b?query=1"]

  # Random numbers
  - rule: seeded-generator
    operations: ["StdRng::seed_from_u64", "SmallRng::seed_from_u64"]
    operands: [{families: [signed], derived: true}]
    values: ["1"]

  # Lists
  - rule: copies-missing-element
    operations: [extend, try_extend]
    operands: [{families: [list], derived: true}, {constant: ["0"]}, {constant: ["0"]}, {constant: ["1"]}]
    once: true
    values: ["null"]
  - rule: slice-offset-ignored
    operations: [filter]
    operands: [{families: [list], column: true, via: [values]}, {bystander: true, via: [finish]}]
