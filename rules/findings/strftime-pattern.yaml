kind: wrong-value
severity: warning
since: 1
effort: large
title: A date pattern is read as strftime's
message: "`{operation}` hands {argument} to chrono, which reads %Y-%m-%d. Spark reads Java's patterns, such as yyyy-MM-dd."
next_step: Translate Java's pattern letters, or format and parse by them directly.
explanation: >-
  The two pattern languages have nothing in common, so every pattern that Spark takes gives another result or an
  error.
