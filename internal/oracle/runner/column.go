package runner

import (
	"encoding/base64"
	"encoding/hex"
	"strconv"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle/wire"
	"sparkaudit/internal/sql"
)

// The runner rounds floats, trims strings and joins cells with spaces, so values come back as hex of their exact text.

// column is a result's type, with the SQL that spells its values and the way to read them back.
type column struct {
	wire.Type
	spelling string
	read     func(data []byte) any
}

// unknown is a value that is not NULL, and is not compared.
var unknown = map[string]any{}

// Items of a list are joined by one control character, and a NULL is another.
const separator, nullItem = "\x1f", "\x1e"

var nanoseconds = map[string]int64{"s": 1e9, "ms": 1e6, "µs": 1e3, "ns": 1}

// columnOf reads a row of DESCRIBE: the name, Arrow's type, and YES or NO.
func columnOf(described string) column {
	arrow, nullable := strings.CutSuffix(strings.TrimSuffix(strings.TrimPrefix(described, "r "), " NO"), " YES")
	t, _ := sql.FromArrow(arrow)
	name, parameters, _ := strings.Cut(strings.TrimSuffix(arrow, ")"), "(")
	unit, zone, _ := strings.Cut(parameters, ",")
	switch {
	case name == "Timestamp" && zone == "":
		t = "timestamp_ntz"
	case name == "Duration":
		t = "interval day to second"
	case strings.Contains(string(t), "timestamp") && name != "Timestamp", strings.Contains(string(t), "interval"):
		t = "" // Its zone or its fields were not kept.
	}
	c := column{Type: wire.Type{Name: t, Nullable: nullable}, read: func(data []byte) any { return string(data) }}
	text := "CAST(r AS VARCHAR)"
	switch item := sql.ItemType(t, 0); {
	case t == "string" || t == "binary":
		text, c.read = "r", func(data []byte) any { return map[string]any{"base64": base64.StdEncoding.EncodeToString(data)} }
	case t == "boolean" || sql.Numeric(t):
	case name == "Date32":
		text = "CAST(CAST(r AS INT) AS VARCHAR)"
	case nanoseconds[unit] > 0 && (name == "Timestamp" || name == "Duration"):
		text, c.read = "CAST(arrow_cast(r, 'Int64') AS VARCHAR)", func(data []byte) any {
			count, _ := strconv.ParseInt(string(data), 10, 64) // It is an Int64's text.
			if nanoseconds[unit] == 1 {
				return strconv.FormatInt(count/1000, 10)
			}
			return strconv.FormatInt(count*(nanoseconds[unit]/1000), 10)
		}
	case t.Base() == "array" && plainItem(item):
		// The first item tells an empty list from one with an empty string.
		text = "CAST(array_length(r) AS VARCHAR) || '" + separator + "' || array_to_string(r, '" + separator + "', '" + nullItem + "')"
		c.Members, c.read = []wire.Type{{Name: item}}, readList
	default:
		text, c.read = "CASE WHEN r IS NOT NULL THEN 'known' END", func([]byte) any { return unknown }
	}
	c.spelling = "encode(" + text + ", 'hex')"
	return c
}

func plainItem(t model.Type) bool {
	return t == "string" || t == "boolean" || sql.Integral(t) || sql.Floating(t)
}

func readList(data []byte) any {
	parts := strings.Split(string(data), separator)
	items := []any{}
	for _, part := range parts[1:] {
		if part == nullItem {
			items = append(items, nil)
		} else {
			items = append(items, part)
		}
	}
	switch parts[0] {
	case "0":
		return items[:0]
	case strconv.Itoa(len(items)):
		return items
	}
	return unknown
}

func (c column) cell(line string) any {
	data, err := hex.DecodeString(strings.TrimPrefix(line, "(empty)"))
	switch {
	case line == "NULL":
		return nil
	case err != nil:
		return unknown
	}
	return c.read(data)
}
