kind: null-handling
severity: warning
since: 1
effort: small
title: An argument is validated before NULL is tested
message: "An invalid {argument} raises even where {other} is NULL. Spark {release} returns NULL first."
next_step: "Validate {argument} only for rows in which no argument is NULL."
explanation: >-
  Spark's expression is null-intolerant: it returns NULL for a NULL argument before it looks at the others, even with
  ANSI on. The engine raises before it has looked at which rows are NULL.
