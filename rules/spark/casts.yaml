# The implicit casts that Spark makes for a function's arguments in both modes.
casts:
  - from: [string]
    to: [tinyint, smallint, int, bigint, float, double, decimal, date, timestamp, timestamp_ntz, binary]
  - from: [int, bigint, double, decimal, float, smallint, tinyint]
    to: [tinyint, smallint, int, bigint, float, double, decimal, string]
  - from: [timestamp, date, timestamp_ntz]
    to: [date, timestamp, timestamp_ntz, string]
  - from: [boolean, binary]
    to: [string]

# A parameter that takes all of these and no other number is declared integral, and nothing is cast to that.
integral: [tinyint, smallint, int, bigint]

# Functions whose names start with this give NULL for what others raise, in either mode.
never_raises_prefix: try_

# Shorter names for several types in a message.
families:
  - {name: any number, types: [tinyint, smallint, int, bigint, float, double, decimal]}
  - {name: any integer, types: [tinyint, smallint, int, bigint]}

# The base types that are compared with an engine's, each as a query that shows a finding spells it.
compared: [int, bigint, double, "decimal(2,1)", float, smallint, tinyint, string, boolean, binary, date, timestamp,
  timestamp_ntz, time(6), interval day to second, array<int>, "map<int,int>", "struct<a:int>"]
