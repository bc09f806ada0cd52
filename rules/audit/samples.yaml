# An ordinary value of each base type, for an argument of a finding's query for which Spark's own tests have none.
tinyint: {text: "1"}
smallint: {text: "1"}
int: {text: "1"}
bigint: {text: "1"}
float: {text: "1.5"}
double: {text: "1.5"}
decimal: {text: "1.5"}
boolean: {text: "true"}
string: {text: a}
binary: {text: "61"}
date: {text: "2024-01-31"}
time: {text: "12:34:56"}
timestamp: {text: "2024-01-31 12:34:56"}
array: {items: [{type: int, text: "1"}, {type: int, text: "2"}]}
map: {items: [{type: int, text: "1"}, {type: int, text: "2"}]}
timestamp_ntz: {text: "2024-01-31 12:34:56"}
interval: {text: "86400000000"}
struct: {items: [{type: int, text: "1"}]}
