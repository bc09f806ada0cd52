kind: shape
severity: error
since: 1
effort: small
title: A mix of scalars and columns is refused
message: "The engine refuses {parts}, which Spark {release} takes."
next_step: "Handle every mix of scalars and arrays."
explanation: >-
  The engine answers the same values as scalars. All the shapes that a function refuses are one finding.
