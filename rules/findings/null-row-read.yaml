kind: null-handling
severity: warning
since: 1
effort: small
title: NULL rows are read as values
message: "Rows of {argument} are read without a test for NULL. Spark {release} returns NULL for such a row."
next_step: Skip NULL rows, or carry the null buffer over to the result.
explanation: >-
  An Arrow array holds an arbitrary value in each NULL row. The body reads rows by index and never asks for the
  array's NULLs, so that value is computed with.
