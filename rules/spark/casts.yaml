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

# Shorter names for several types in a message.
families:
  - {name: any number, types: [tinyint, smallint, int, bigint, float, double, decimal]}
  - {name: any integer, types: [tinyint, smallint, int, bigint]}

# A value of each type, for a query that shows a finding. Only these types are compared with an engine's.
samples:
  - {type: int, text: "1"}
  - {type: bigint, text: "1"}
  - {type: double, text: "1"}
  - {type: "decimal(2,1)", text: "1.5"}
  - {type: float, text: "1"}
  - {type: smallint, text: "1"}
  - {type: tinyint, text: "1"}
  - {type: string, text: "1"}
  - {type: boolean, text: "true"}
  - {type: binary, text: "31"}
  - {type: date, text: "2024-01-31"}
  - {type: timestamp, text: "2024-01-31 12:00:00"}
  - {type: timestamp_ntz, text: "2024-01-31 12:00:00"}
  - {type: time(6), text: "12:00:00"}
  - {type: interval day to second, text: "86400000000"}
  - {type: array<int>, items: [{type: int, text: "1"}]}
  - {type: "map<int,int>", items: [{type: int, text: "1"}, {type: int, text: "1"}]}
  - {type: "struct<a:int>", items: [{type: int, text: "1"}]}
