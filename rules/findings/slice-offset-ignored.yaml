kind: wrong-value
severity: warning
since: 1
effort: small
title: A list's values are filtered from their start
message: "All `{operation}` of {argument} are filtered with a mask that is built row by row. In a sliced array, as after LIMIT with OFFSET, they start before the first row."
next_step: Slice the values to the range of the offsets first, and test a sliced array.
explanation: >-
  Slicing a list array moves its offsets and leaves its values whole. A mask made from the rows then lines up with
  other rows' values.
