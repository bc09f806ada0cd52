# The types that calls are made of, most usual first, each with ordinary values and edge values.
#
# Values are in canonical form: hex for binary, months or microseconds for an interval, a list for an
# array or a struct, and keys and values in turn for a map. The first three ordinary values fill the
# first three arguments. The first edge values are those that show most when they are cast.
# A type marked "stranger" is also tried in each position whose parameter does not list it.
types:
  - type: int
    stranger: true
    plain: [7, 2, 3, 1, 0, -1]
    edges: [-2147483648, 2147483647, -7, -2, 4, -3, -4, 5, 9, -9, 10, -10, 15, 25, -15, 31, 32, 33, 63, 64, 65, 100, 127, 128,
      255, 256, 300, -300, 1000, 65536, -2147483647, 2147483646]
  - type: double
    stranger: true
    plain: ["7.5", "2", "0.5", "1", "0", "-1"]
    edges: [NaN, "1e+10", "-2.5", Infinity, -Infinity, "-0", "2.5", "1.5", "-0.5", "-0.4", "0.1", "-7.5", "3", "10", "0.001", "0.0001",
      "1.005", "2.345", "8.125", "123456.789", "1e+07", "1e-10", "1e+16", "1e+20", "710", "-750", "2.147483648e+09", "9.007199254740992e+15",
      "9.223372036854776e+18", "0.49999999999999994", "3.141592653589793", "1e+300", "-1e+300", "1e-300",
      "1.7976931348623157e+308", "-1.7976931348623157e+308", "5e-324", "2.2250738585072014e-308"]
  - type: string
    stranger: true
    plain: [Spark SQL, a, S, abc, ark, " "]
    edges: ["", "  two  words  ", "é", "日本語", "a😀b", "e\u0301", "ABC", "aaa", "abcabc", "a,b,,c", "123", "-4.50", "straße", "İi", "ΟΔΟΣ", "ǆ ﬁ",
      "\tx\n", "\u00A0x\u3000", "a\0b", "o'neil mc-donald_jr", "a\\b", "a.b", "%_", "$1", "\"q\"", "null", "true"]
  - type: bigint
    stranger: true
    plain: [7, 2, 3, 1, 0, -1]
    edges: [9223372036854775807, -9223372036854775808, 2147483648, -7, -2, 20, 21, 64, 255, 256, 32768, 32769, -32768, 4294967297, -2147483649,
      1700000000, 1700000000123, 253402300800, -62135596801, 9007199254740993, 5000000000000000000, -9223372036854775807]
  - type: decimal(5,2)
    stranger: true
    plain: ["7.5", "2", "0.5", "1", "0", "-1"]
    edges: ["-2.5", "999.99", "0.01", "-999.99", "2.5", "1.25", "-1.25", "-0.01", "99.95", "100"]
  - type: date
    stranger: true
    plain: ["2024-01-31", "2024-02-29", "2023-12-31", "2024-03-10", "2024-01-01", "2021-01-03"]
    edges: ["1969-12-31", "0001-01-01", "9999-12-31", "1970-01-01", "1900-02-28", "2000-02-29", "2023-02-28", "2020-12-31", "2024-12-30",
      "1582-10-10", "1677-09-20", "2262-04-12", "0000-02-29", "-0044-03-15", "+10000-01-01", "+300000-01-01", "+5881580-07-11", "-5877641-06-23"]
  - type: timestamp
    stranger: true
    plain: ["2024-01-31 12:34:56", "2024-02-29 00:00:00", "2024-02-01 03:04:05.678", "2024-03-10 02:30:00", "2024-01-01 00:00:00", "2023-11-05 01:30:00"]
    edges: ["1969-12-31 23:59:59.999999", "2024-12-31 23:59:59.123456", "9999-12-31 23:59:59.999999", "0001-01-01 00:00:00", "1970-01-01 00:00:00",
      "1969-07-20 20:17:40.5", "1900-01-01 00:00:00", "1582-10-10 12:00:00", "2038-01-19 03:14:08", "2100-07-01 12:00:00", "2262-04-12 00:00:00",
      "-0044-03-15 12:00:00", "+10000-01-01 00:00:00", "+294246-01-10 04:00:54"]
  - type: boolean
    stranger: true
    plain: ["true", "false"]
  - type: binary
    stranger: true
    plain: ["537061726b", "61", "53", "616263"]
    edges: ["ff", "", "c3a9", "00", "000102fffe", "80", "e697a5e69c", "eda080", "202061", "ffffffffffffffff",
      "30313233343536373839303132333435363738393031323334353637383930313233343536373839303132333435363738393031323334353637383930"]
  - type: float
    stranger: true
    plain: ["7.5", "2", "0.5", "1", "0", "-1"]
    edges: ["0.1", NaN, "1e+10", Infinity, -Infinity, "-0", "2.5", "-2.5", "1.15", "2.345", "-0.4", "100", "1.6777216e+07", "3.4028235e+38", "-3.4028235e+38", "1e-45"]
  - type: smallint
    plain: [7, 2, 3, 1, 0, -1]
    edges: [-32768, 32767, -7, 16, 255, 256]
  - type: tinyint
    stranger: true
    plain: [7, 2, 3, 1, 0, -1]
    edges: [-128, 127, -7, 8, 125]
  - type: decimal(38,0)
    plain: [7, 2, 3, 1, 0, -1]
    edges: ["99999999999999999999999999999999999999", "-99999999999999999999999999999999999999", "9223372036854775808", "55"]
  - type: decimal(38,10)
    plain: ["7.5", "2", "0.5", "1", "0", "-1"]
    edges: ["0.0000000001", "9999999999999999999999999999.9999999999", "-1234.567890125", "3"]
  - type: timestamp_ntz
    stranger: true
    plain: ["2024-01-31 12:34:56", "2024-02-29 00:00:00", "2024-02-01 03:04:05.678", "2024-03-10 02:30:00"]
    edges: ["1969-12-31 23:59:59.999999", "9999-12-31 23:59:59.999999", "0001-01-01 00:00:00", "2023-11-05 01:30:00"]
  - type: time(6)
    plain: ["12:34:56", "13:00:00", "01:02:03.5"]
    edges: ["00:00:00", "23:59:59.999999", "12:00:00.000001"]
  - type: interval day to second
    stranger: true
    plain: [86400000000, 3600000000, 90061500000, 0]
    edges: [-1, -90061500000, 9223372036854775807, -9223372036854775807]
  - type: interval year to month
    plain: [14, 1, 12, 0]
    edges: [-1, -14, 2147483647, -2147483647]
  - type: array<int>
    stranger: true
    plain: [[1, 2, 3], [3, 4, 2], [7]]
    edges: [[], [1, null, 3], [null], [2, 2, 1, 2], [3, 1, null, 2, null], [2147483647, -2147483648, 0], [5, 4, 3, 2, 1]]
  - type: array<string>
    plain: [[b, a, c], [a, d, e], [S]]
    edges: [[], [a, null, b], ["", a, ""], [null], [a, A, a], ["é", "z", "e\u0301", "😀", "\uFF5E"]]
  - type: array<double>
    plain: [["7.5", "2", "0.5"], ["2", "1", "-1"], ["0.5"]]
    edges: [["0", "-0"], [NaN, "1", NaN], [Infinity, -Infinity, null], [], ["-0"], ["0", "2"], ["1e+10", "1e-10"]]
  - type: array<float>
    plain: [["7.5", "2", "0.5"], ["2", "1", "-1"], ["0.5"]]
    edges: [["0", "-0", "0"], [NaN, "1", null], [], ["3.4028235e+38", "3.4028235e+38", "0.1"]]
  - type: array<bigint>
    plain: [[1, 2, 3], [3, 4, 2]]
    edges: [[9223372036854775807, null], []]
  - type: array<boolean>
    plain: [["true", "false"], ["false"]]
    edges: [["true", null, "true"]]
  - type: array<binary>
    plain: [["62", "61"], ["61", "ff"]]
    edges: [["", null, "00"]]
  - type: array<date>
    plain: [["2024-02-29", "2024-01-31"], ["2024-02-29", "1969-12-31"]]
    edges: [["2024-01-31", null]]
  - type: array<decimal(5,2)>
    plain: [["7.5", "2"], ["2", "-1.25"]]
    edges: [["1", null, "1"]]
  - type: array<array<int>>
    plain: [[[1, 2], [3, 4, 2]], [[3, 4, 2], [7]]]
    edges: [[[1], null], [[], []], [[1, null], [1, null], [1]], []]
  - type: array<struct<a:int,b:string>>
    plain: [[[1, x], [2, y]], [[2, y], [3, z]]]
    edges: [[[1, x], [1, y]], [[null, x]], [[1, null], null], []]
  - type: map<string,int>
    stranger: true
    plain: [[a, 1, b, 2], [c, 3], [S, 7]]
    edges: [[], [a, null], [b, 9, a, 8], ["", 0, "é", -1]]
  - type: map<int,string>
    plain: [[1, x, 2, y], [3, z]]
    edges: [[], [2, null], [0, "", -1, x]]
  - type: map<double,string>
    plain: [["7.5", x, "2", y], ["1", z]]
    edges: [[NaN, x, "0", y]]
  - type: struct<a:int,b:string>
    plain: [[1, x], [2, y]]
    edges: [[null, x], [1, null], [null, null], [-1, "a,\"b\""], [0, ""]]
  - type: variant
    plain: ['{"a":1,"b":[1,2]}', "[1,2]", "1"]
    edges: ["null", '"text"', "1.5", "true", "{}", '{"a":null}']

# What a cast converts to.
targets: [int, bigint, smallint, tinyint, double, float, "decimal(5,2)", "decimal(38,0)", string, boolean, binary, date, timestamp,
  timestamp_ntz, "interval day to second", "interval year to month", array<string>, array<int>]

time_zones: [America/Los_Angeles, Asia/Kolkata]
collation: UTF8_LCASE

# Texts that Spark completes from the clock when it reads them as a date or a timestamp.
clock_texts: (?i)^\s*(now|today|tomorrow|yesterday|T\d|[+-]?\d{1,2}:)

# What a mutation may put into a text.
insertions: [" ", "\t", "\n", "0", "9", "-", "+", ".", ",", ":", "/", "\\", "%", "_", "'", "\"", "#", "?", "&", "=", "@", "[", "(", "*", "$", "é", "😀", "A", "z"]
