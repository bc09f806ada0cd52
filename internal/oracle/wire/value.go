package wire

import (
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
	"time"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

// Type is a type with those of its elements, its keys and values, or its fields.
type Type struct {
	Name     model.Type `json:"type"`
	Nullable bool       `json:"nullable"`
	Members  []Type     `json:"members"`
}

// value reads a cell: null, a list of a container's items, {"base64": ...} for bytes, or a scalar's
// text. Dates count days, timestamps and day-time intervals microseconds, and times nanoseconds.
func (t Type) value(cell any) (model.Value, error) {
	v := model.Value{Type: t.Name}
	switch cell := cell.(type) {
	case nil:
		v.Null = true
		return v, nil
	case string:
		return scalar(t.Name, cell), nil
	case []any:
		if len(cell) > 0 && len(t.Members) == 0 {
			break
		}
		for i, item := range cell {
			member, err := t.Members[i%len(t.Members)].value(item)
			if err != nil {
				return v, err
			}
			v.Items = append(v.Items, member)
		}
		return v, nil
	case map[string]any:
		encoded, present := cell["base64"].(string)
		data, err := base64.StdEncoding.DecodeString(encoded)
		if v.Opaque = !present; t.Name == "binary" {
			v.Text = hex.EncodeToString(data)
		} else if present {
			v = scalar(t.Name, string(data))
		}
		return v, err
	}
	return v, fmt.Errorf("%v is no value of type %s", cell, t.Name)
}

// scalar gives a value its canonical text. One of a type that has none is opaque.
func scalar(t model.Type, text string) model.Value {
	v := model.Value{Type: t, Text: text}
	var count int64
	var err error
	switch base := t.Base(); base {
	case "string", "char", "varchar", "variant", "interval", "boolean", "tinyint", "smallint", "int", "bigint":
	case "float", "double":
		return sql.Scalar(t, text)
	case "decimal":
		plain, ok := sql.PlainNumber(text)
		v.Text, v.Opaque = plain, !ok
	case "date":
		count, err = strconv.ParseInt(text, 10, 64)
		v.Text = calendar(time.Unix(count*24*60*60, 0), "-01-02")
	case "timestamp", "timestamp_ntz":
		count, err = strconv.ParseInt(text, 10, 64)
		v.Text = calendar(time.UnixMicro(count), "-01-02 15:04:05.999999")
	case "time":
		count, err = strconv.ParseInt(text, 10, 64)
		v.Text = time.Unix(0, count).UTC().Format("15:04:05.999999999")
	default:
		v.Opaque = true
	}
	if v.Opaque || err != nil {
		return model.Value{Type: t, Opaque: true}
	}
	return v
}

// calendar writes a year as Spark does, with a sign unless it has four digits, and then the rest.
func calendar(instant time.Time, rest string) string {
	instant = instant.UTC()
	year := fmt.Sprintf("%+05d", instant.Year())
	if len(year) == len("+0000") {
		year = strings.TrimPrefix(year, "+")
	}
	return year + instant.Format(rest)
}
