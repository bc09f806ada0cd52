kind: wrong-value
severity: warning
since: 1
effort: medium
title: A float is written in Rust's notation
message: "`{operation}` writes {argument} as Rust does: 10000000000 and inf, where Java has 1.0E10 and Infinity."
next_step: Write floats as Java's Double.toString does.
explanation: >-
  Rust never uses an exponent, omits ".0" from a whole number, and spells infinity in its own way.
