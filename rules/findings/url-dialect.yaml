kind: wrong-value
severity: warning
since: 1
effort: large
title: A URL is parsed as a browser would
message: "`{operation}` normalises {argument}: it lowers the case of the host, removes dot segments and default ports, and escapes characters. Spark returns the parts as written."
next_step: Parse by the grammar of java.net.URI.
explanation: >-
  The url crate follows the WHATWG standard, and Spark uses java.net.URI, which follows RFC 2396. They also disagree
  on which URLs are valid.
