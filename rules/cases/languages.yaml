# The small languages that arguments are written in. The first value of each is an ordinary one.
# The type is string unless it is given. "made_by" has Spark compute the values: an aggregate and its arguments' types.

url:
  values: [
    "https://user:pw@spark.example.org:8080/docs/a.html?x=1&y=two#top", "http://example.org", "http://example.org/", "HTTP://EXAMPLE.Org/Path",
    "http://example.org:80/", "http://example.org:/x", "http://example.org:70000/", "http://example.org:port/", "ftp://anon:@files.example.org:21/pub",
    "http://u%40x@example.org/", "http://a@b@example.org/", "http://[::1]:8/x", "http://[2001:DB8:0:0::1]/", "http://192.168.0.1/", "http://0x7f.1/",
    "http://999.1.1.1/", "http://my_host/", "http://-x.org/", "http://bücher.example/ü?q=ü", "http://example.org/./a/../b//c", "http://example.org/a%2Fb%20c",
    "http://example.org/100%", "http://example.org/two words", " http://example.org/ ", "http://example.org/a|b", "http://example.org\\a",
    "http://example.org/p;v=1", "http://example.org?", "http://example.org#", "http://example.org/?x", "http://example.org/?x=", "http://example.org/?x=1&x=2",
    "http://example.org/?x=a%20b+c&ax=3", "http://example.org/?x=1=2;y=3", "http://example.org/#f?x=1", "http://example.org/#a#b", "file:///etc/hosts",
    "file:/tmp/a", "s3a://bucket/key", "jdbc:mysql://db/x", "urn:isbn:123", "news:comp.lang", "//example.org/a?x=1", "/a/b?x=1#f", "a/b", "example.org",
    "example.org:80/a", "?x=1", "#f", "http://", "http:///a", "http:", ":80", "1http://a/", ""]
url-part:
  values: [HOST, PATH, QUERY, REF, PROTOCOL, FILE, AUTHORITY, USERINFO, host, PORT, ""]
query-part:
  values: [QUERY, HOST, query]
url-key:
  values: [x, y, X, z, "", "[xy]", "x.?", "("]
url-text:
  values: [
    "a%20b+c", "https%3A%2F%2Fexample.org", "%C3%A9", "%c3%a9", "%E9", "%F0%9F%98%80", "%", "%2", "%zz", "%-1", "%+1", "100%25", "%00", "%u00e9",
    "a b", "*-._~", "!'()", "a&b=c/d?e#f", "é😀", "\n", ""]
date-pattern:
  values: [
    "yyyy-MM-dd", "yyyy-MM-dd HH:mm:ss", "yyyy-MM-dd'T'HH:mm:ss.SSSXXX", "dd/MM/yyyy", "yyyyMMdd", "y", "yy", "yyyy", "yyyyy", "M", "MM", "MMM", "MMMM",
    "MMMMM", "L", "d", "dd", "D", "DDD", "E", "EEEE", "F", "Q", "QQQ", "G", "a", "h", "hh:mm a", "H", "K", "k", "m", "s", "S", "SSSSSS", "SSSSSSSSS",
    "VV", "z", "zzzz", "O", "X", "xxx", "Z", "ZZZZZ", "YYYY", "w", "W", "u", "e", "A", "n", "'at' H", "''", "'open", "yyyy[-MM]", "%Y-%m-%d", "b", "#", ""]
timestamp-text:
  values: [
    "2024-01-31 12:34:56", "2024-01-31", "2024-1-5", "2024-01", "2024", "2024-01-31T12:34:56", "2024-01-31 12:34", "2024-01-31 12", "2024-01-31 1:2:3",
    "2024-01-31 12:34:56.789", "2024-01-31 12:34:56.123456789", "2024-01-31T12:34:56Z", "2024-01-31 12:34:56+05:30", "2024-01-31 12:34:56 -08",
    "2024-01-31 12:34:56 Europe/Paris", "2024-01-31 12:34:56 UTC", "2024-01-31T", "2024-01-31 junk", " 2024-01-31 ", "2023-02-29", "2024-13-01",
    "2024-01-31 24:00:00", "2024-01-31 23:59:60", "1969-12-31 23:59:59.5", "0001-01-01", "9999-12-31 23:59:59", "+12345-01-01", "-0001-01-01",
    "1582-10-10", "20240131", "31/01/2024", "2024/01/31", "24-01-31", "epoch", "1700000000", "junk", ""]
formatted-timestamp:
  values: [
    "2024-01-31", "2024-01-31 12:34:56", "2024-01-31T12:34:56.789+05:30", "31/01/2024", "20240131", "2024", "24", "1", "07", "Jan", "january", "366",
    "03:04 PM", "2023-02-29", "2024-1-5", "1969-12-31", "junk", ""]
time-text:
  values: ["12:34:56", "00:00:00", "23:59:59.999999", "1:2:3", "12:34", "24:00:00", "12:60:00", " 12:34:56 ", "12.34.56", "03:04 PM", junk, ""]
time-pattern:
  values: ["HH:mm:ss", "HH.mm.ss", "HH:mm", "hh:mm a", "HH:mm:ss.SSSSSS", "yyyy", ""]
zone:
  values: [
    America/Los_Angeles, UTC, Asia/Kolkata, Australia/Lord_Howe, Europe/London, Pacific/Kiritimati, America/Sao_Paulo, GMT, Z, UT, "+08:00", "-03:30", "+8", "+08",
    "+0800", "+8:00", "-08:00:30", "+18:00", "+19:00", "GMT+8", "UTC-05:00", "Etc/GMT+5", PST, EST, CET, IST, PST8PDT, utc, america/los_angeles, " UTC", Mars/Olympus, ""]
day-name:
  values: [MO, TU, WE, TH, FR, SA, SU, Mon, tue, WED, thu, Friday, SATURDAY, sunday, Tues, M, " Mon", "Mon ", "ſun", "1", junk, ""]
date-unit:
  values: [
    YEAR, YYYY, YY, QUARTER, MONTH, MM, MON, WEEK, DAY, DD, HOUR, MINUTE, SECOND, MILLISECOND, MICROSECOND, year, Month, NANOSECOND, DECADE, CENTURY,
    years, " day", Q, junk, ""]
date-field:
  values: [
    YEAR, Y, YEARS, YR, YRS, YEAROFWEEK, QUARTER, QTR, MONTH, MON, MONS, MONTHS, WEEK, W, WEEKS, DAY, D, DAYS, DAYOFWEEK, DOW, DAYOFWEEK_ISO, DOW_ISO, DOY,
    HOUR, H, HR, HRS, MINUTE, M, MIN, MINS, SECOND, S, SEC, SECS, second, EPOCH, MILLISECOND, ISODOW, CENTURY, junk, ""]
regex:
  values: [
    "([a-z]+) ([A-Z]+)", "a", "^S", "L$", ".", ".*", "", "a|b", "[a-c]+", "[^a]", "\\d+", "\\w+", "\\s", "\\b", "(a)(b)?", "(a*)", "a*?", "a++", "(?i)spark", "(?s).", "(?m)^",
    "(?<n>a)", "(?=a)", "(?<!a)b", "(a)\\1", "\\p{L}", "\\p{Alpha}", "\\p{Upper}", "[[:alpha:]]", "[a-z&&[^a]]", "\\Qa.b\\E", "\\.", "\\u00e9", "\\x41", "\\h", "\\R", "x\\Z",
    "a{2}", "a{,2}", ",", "|", "(", "[", "*", "\\"]
regex-subject:
  values: [spark SQL, abcabc, aaa, "", "a,b,,c,,", "100-200", "a.b", "é日本", "٣", "a😀b", "x\n", "a\nb", "a\r\nb", " a\u00A0b ", ABC]
replacement:
  values: ["-", "", "$0", "$1", "$2$1", "$1x", "$9", "${n}", "\\$", "$", "\\1", "\\\\", "\\", "é"]
like-pattern:
  values: ["S%", "%", "_", "", "%a%", "a_c", "___", "%SQL", "spark%", "\\%", "\\%\\_", "a\\\\b", "a\\b", "\\", "a.b", "[a]", "a_b", "%%", "É", "STRASSE", "_x_", "/%/_", "%\n"]
escape-character:
  values: ["/", "\\", "%", "a", "", "ab"]
format:
  values: [
    "%s", "%S", "%10s|", "%-10s|", "%.2s", "%05s", "%#s", "%d", "%5d", "%-5d|", "%05d", "%+d", "% d", "%,d", "%(d", "%.2d", "%x", "%X", "%#x", "%08x", "%o", "%#o",
    "%f", "%.0f", "%.2f", "%10.3f", "%010.2f", "%+.1f", "%,.2f", "%(.2f", "%#.0f", "%.20f", "%e", "%E", "%.2e", "%.0e", "%g", "%G", "%.3g", "%,g", "%a", "%A", "%.1a",
    "%b", "%B", "%6b", "%c", "%C", "%h", "%tY", "%tF", "%tT", "%tB", "%ts", "%tQ", "%tj", "%Tp", "%%", "%5%", "%n", "%1$s %1$s", "%s %<s", "%2$s", "%0$s", "%s %s",
    "%", "%q", "%-d", "%--5d", "%+ d", "%i", "%ld", "plain", "é%3s", ""]
number-format:
  values: [
    "999.99", "000.00", "9", "99", "9,999", "9G999D99", "0,000.0", "$999.99", "999.99$", "S999.99", "999.99S", "MI999", "999MI", "999PR", ".99", "999.", "99999999999",
    "9.9.9", ",999", "S9S", "x", hex, base64, utf-8, "yyyy-MM-dd", ""]
formatted-number:
  values: ["123.45", "7", "007.50", "1,234", "1234", "$12.50", "-12.5", "+12.5", "12.5-", "<12>", ".5", "5.", " 12 ", "1.234", "1e2", junk, ""]
decimal-pattern:
  values: ["#,###.##", "0.00", "#", "000", "#.#%", "0.0E0", "$#,##0.00;(#)", "#.#.#", x, ""]
number-text:
  values: [
    "12", "-12", "+12", "0", "-0", "007", " 12 ", "\t12\n", "1.5", "-1.5", "2.5", "1.", ".5", ".", "1e2", "1E-2", "1e", "1e400", "1d", "1.5f", "12L", "0x1F", "0x1p3", "1_000", "1,000",
    "128", "32768", "2147483648", "9223372036854775807", "9223372036854775808", "999.995", "NaN", "nan", "Infinity", "-inf", "+Inf", "infinit", "١٢", "1 2", "--1", junk, ""]
boolean-text:
  values: ["true", "FALSE", t, f, y, n, "yes", "no", "1", "0", "on", "off", " true ", tr, "2", ""]
interval-text:
  values: ["1 02:03:04.5", "1-2", "-1-2", "INTERVAL '1-2' YEAR TO MONTH", "INTERVAL '1 02:03:04' DAY TO SECOND", "1 day", "1-12", junk]
duration:
  values: [10 minutes, 1 day, 1 second, 1 month, 0 seconds, -5 minutes, junk]
digits:
  values: ["100", "0", "-10", "ff", "FF", "zz", "7fffffffffffffff", "ffffffffffffffff", "10000000000000000", "18446744073709551616", "12x3", " 11 ", "+1", "-", "1.5", "é", ""]
radix:
  type: int
  values: [16, 10, 2, 8, 36, -10, -16, -2, 1, 0, 37, -37]
hex-text:
  values: ["537061726B", "ff", "FF", "f", "abc", "00", "0x41", "4 1", " 41", "GG", "-1", "é", "１２", ""]
base64-text:
  values: ["U3Bhcms=", "U3Bhcms", "YQ==", "YQ=", "YQ", "Y", "YR==", "YQ===", "YQ==YQ==", "=", "U3Bh\r\ncms=", "U3Bh cms=", "+/+/", "-_-_", "U3B*hcms=", "/w==", "é", ""]
binary-format:
  values: [hex, base64, utf-8, utf8, HEX, Base64, " hex", utf-16, ""]
charset:
  values: [UTF-8, US-ASCII, ISO-8859-1, UTF-16, UTF-16BE, UTF-16LE, UTF-32, utf-8, UTF8, latin1, GBK, hex, base64, junk, ""]
card-number:
  values: ["79927398713", "79927398714", "0", "00", "18", "4111 1111 1111 1111", "4111111111111111", " 18", "-18", "1a", "١٨", ""]
surname:
  values: [Robert, Rupert, Tymczak, Pfister, Ashcraft, Honeyman, lloyd, A, Wh, "O'Hara", "van Dyke", "b-b", "1st", " Lee", Émile, "Müller", "ßa", ""]
json:
  values: [
    '{"a":1,"b":"x"}', '{"a":{"b":[1,2,{"c":3}]}}', '{"a":null}', '{"a":"1"}', '{"a":1.50}', '{"a":1e3}', '{"a":12345678901234567890}', '{"a":-0.0}', '{"a":true}',
    '{"a":"\u00e9\n\"q\""}', '{"a":[ 1, 2 ], "b": { "z": 1, "y": 2 }}', '{"a":1,"a":2}', '{"A":1}', '{"a.b":1,"a b":2,"":3}', "{'a':1}", '{a:1}', '{"a":NaN}', '{"a":01}', '{"a":1,}',
    '{"a":1} junk', '{"a":1', '{}', '[]', '[1,2,3]', '[{"a":1},{"a":2},{"b":3}]', '[[1,2],[3]]', '[1,null,"x"]', '1', '"text"', 'null', ' {"a": 1} ', junk, ""]
json-path:
  values: [
    $.a, $, $.b, $.A, $.a.b, "$.a.b[0]", "$.a.b[2].c", "$.a[*]", "$[0]", "$[1]", "$[9]", "$[-1]", "$[*]", "$[*].a", "$[0][1]", "$['a']", '$["a"]', "$['a.b']", "$.a b", $.*, $..a, $., a, ""]
json-key:
  values: [a, b, A, a.b, z, ""]
schema:
  values: ["a INT, b STRING", "a DOUBLE", "a STRING", "a BOOLEAN", "a DECIMAL(5,2)", "a DATE", "a ARRAY<INT>", "ARRAY<INT>", "MAP<STRING,STRING>", "STRUCT<a:BIGINT>", INT, junk, ""]
type-name:
  values: [int, string, double, boolean, "array<int>", variant, date, junk]
options:
  type: map<string,string>
  values: [[mode, PERMISSIVE], [mode, FAILFAST], [sep, ";"], [nullValue, x], [ignoreNullFields, "false"], [allowSingleQuotes, "false"], [dateFormat, dd/MM/yyyy], []]
csv:
  values: ["1,x", "1", "1,x,extra", ",", '1,"a,b"', '1,"a""b"', '1,"open', " 1 , x ", "1.5,x", "junk,x", "1;x", "2024-01-31", "true", ""]
xml:
  values: [
    "<r><a>1</a><a>2</a><b k='v'>x</b></r>", "<r><a>1.5</a></r>", "<r><a/></r>", "<r><a> text </a></r>", "<r><a>99999999999</a></r>", "<r><a>&lt;&#233;</a></r>",
    "<r><a><![CDATA[c]]></a></r>", "<r><a>1<i>2</i></a></r>", "<r/>", "<r><a>1</r>", junk, ""]
xpath:
  values: [r/a/text(), r/a, "r/a[2]", //b/@k, sum(r/a), count(//a), "r/a = 1", r/z, 1 div 0, "r/[", ""]
key-values:
  values: ["a:1,b:2", "a", "a:", ":1", "a:1:2", "a:1,a:2", "a:1,,b:2,", " a : 1 , b:2", "a=1;b=2", "a.1|b.2", "é:ü", ""]
pair-delimiter:
  values: [",", ";", "|", "[,;]", "\\|", "", "("]
key-delimiter:
  values: [":", "=", ".", "[:=]", ""]
delimited:
  values: ["a,b,c", "a", ",a,,b,", "a.b.c", "aaaa", "a, b", "é,日本,😀", "A,a", ""]
delimiter:
  values: [",", ".", a, aa, "", ", ", "é", z]
character:
  values: [Q, "*", "é", "😀", "", ab]
collation-name:
  values: [UTF8_LCASE, UTF8_BINARY, UNICODE, UNICODE_CI, utf8_lcase, junk]
language-code:
  values: [en, de, junk, ""]
country-code:
  values: [US, DE, ""]
prose:
  values: ["Hello there! Good morning.", "Mr. Smith paid 3.50, didn't he?", "one", "é à. 日本語。", "...", ""]
aes-key:
  type: binary
  values: ["30313233343536373839616263646566", "303132333435363738396162636465663031323334353637", "61", ""]
# Only this mode takes no random vector.
aes-mode:
  values: [ECB, ecb, CTR, ""]
aes-padding:
  values: [PKCS, DEFAULT, NONE, junk]
java-class:
  values: [java.lang.String]
java-method:
  values: [valueOf, missing]
endianness:
  values: [NDR, XDR, ndr, junk]
well-known-binary:
  type: binary
  values: ["0101000000000000000000f03f0000000000000040", "00000000013ff00000000000004000000000000000", "0101", ""]
summary-mode:
  values: [sum, min, max, alwaysone, junk]
field-name:
  values: [a, b, A, "a b", ""]

size:
  type: int
  values: [3, 0, 1, 2, 5, 9, 10, 12, 20, -1, -5, 300, -2147483648, 2147483647]
scale:
  type: int
  values: [1, 0, 2, 3, -1, -2, -3, 5, 10, 15, 20, 37, 40, -5, -9, -10, -18, -19, -20, -38, -40, 310, -310, -2147483648]
digest-bits:
  type: int
  values: [256, 0, 224, 384, 512, 1, 128, 160, -256]
group-index:
  type: int
  values: [1, 0, 2, 3, -1]
year:
  type: int
  values: [2024, 2023, 1970, 1900, 1582, 1, 0, -1, 9999, 10000, 300000, 2147483647]
month:
  type: int
  values: [2, 1, 12, 10, 0, 13, -1]
day:
  type: int
  values: [28, 1, 29, 30, 31, 10, 0, 32, -1]
hour:
  type: int
  values: [12, 0, 2, 23, 24, -1]
minute:
  type: int
  values: [34, 0, 59, 60, -1]
seconds:
  type: decimal(16,6)
  values: ["56.5", "0", "59.999999", "60", "60.5", "61", "-1", "0.000001"]
fraction:
  type: double
  values: ["0.5", "0", "1", "0.25", "0.9", "0.333", "-0.1", "1.1", NaN]
accuracy:
  type: int
  values: [100, 10, 12, 4, 1, 0, -1]
code-point:
  type: bigint
  values: [65, 0, 10, 127, 128, 233, 255, 256, 321, 8364, 55296, 128512, 1114112, -1, -191, 9223372036854775807]

transformer:
  type: function
  values: ["x -> x", "x -> x + 1", "x -> x IS NULL", "(x, i) -> i", "x -> NULL", "x -> array(x, x)"]
predicate:
  type: function
  values: ["x -> x IS NOT NULL", "x -> x > 1", "x -> x = x", "x -> false", "x -> CAST(NULL AS BOOLEAN)", "(x, i) -> i > 0"]
combiner:
  type: function
  values: ["(a, b) -> coalesce(a, b)", "(a, b) -> a + b", "(a, b) -> a", "(a, b) -> b", "(a, b) -> a IS NULL"]
comparator:
  type: function
  values: ["(a, b) -> CASE WHEN a < b THEN 1 WHEN a > b THEN -1 ELSE 0 END", "(a, b) -> 0", "(a, b) -> CAST(NULL AS INT)"]
entry-function:
  type: function
  values: ["(k, v) -> k", "(k, v) -> v", "(k, v) -> 1", "(k, v) -> v IS NULL"]
entry-predicate:
  type: function
  values: ["(k, v) -> v IS NOT NULL", "(k, v) -> k = k", "(k, v) -> false", "(k, v) -> CAST(NULL AS BOOLEAN)"]
entry-combiner:
  type: function
  values: ["(k, a, b) -> coalesce(a, b)", "(k, a, b) -> k", "(k, a, b) -> b"]

hll-sketch: {type: binary, made_by: [hll_sketch_agg, int]}
theta-sketch: {type: binary, made_by: [theta_sketch_agg, int]}
kll-bigint-sketch: {type: binary, made_by: [kll_sketch_agg_bigint, bigint]}
kll-double-sketch: {type: binary, made_by: [kll_sketch_agg_double, double]}
kll-float-sketch: {type: binary, made_by: [kll_sketch_agg_float, float]}
tuple-double-sketch: {type: binary, made_by: [tuple_sketch_agg_double, int, double]}
tuple-integer-sketch: {type: binary, made_by: [tuple_sketch_agg_integer, int, int]}
