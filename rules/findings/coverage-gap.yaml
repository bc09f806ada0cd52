kind: coverage
severity: note
since: 1
effort: small
title: The tests leave out a dimension
message: "No end-to-end test covers: {gaps}."
next_step: Add a test for each gap, with the answer that Spark {release} gives.
explanation: >-
  Each row of the gap matrix is a sort of input or setting that Spark's signature and source make meaningful
  for the function. A row is a gap when every end-to-end test was read and none covers it. Unit tests never
  close a gap, since they skip coercion. The gaps of one group are folded into one note.
