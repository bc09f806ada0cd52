kind: wrong-value
severity: warning
since: 1
effort: large
title: A regular expression is read in Rust's dialect
message: "`{operation}` compiles {argument} with the regex crate, which refuses the look-around and back-references that Java takes."
next_step: Use an engine that has Java's constructs, or state the limit and test that they are refused.
explanation: >-
  Spark uses java.util.regex. The regex crate also differs in what \d, \w and \b match: Unicode there, and ASCII in
  Java.
