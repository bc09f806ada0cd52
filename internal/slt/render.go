package slt

import (
	"math/big"
	"strconv"
	"strings"
	"time"
	"unicode"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
)

// Render writes a value as DataFusion's runner shows it in a Spark test. It fails
// where that would not pin the value down, or depends on more than Spark's type.
func Render(v model.Value) (cell string, ok bool) {
	switch {
	case v.Opaque:
		return "", false
	case v.Null:
		return "NULL", true
	case v.Type == "string" && v.Text == "":
		return "(empty)", true
	case sql.Floating(v.Type):
		return rounded(v)
	}
	cell, ok = nested(v)
	if v.Type.Base() == "decimal" {
		cell = v.Text
	}
	return cell, ok && cell != "" && cell != "NULL" && cell != resultsDelimiter && strings.Join(strings.Fields(cell), " ") == cell
}

// rounded keeps 15 places of a double's shortest text, and 12 of a float's.
func rounded(v model.Value) (string, bool) {
	exact, finite := new(big.Rat).SetString(v.Text)
	if !finite {
		return v.Text, true
	}
	places := map[model.Type]int{"double": 15, "float": 12}[v.Type]
	plain, _ := sql.PlainNumber(v.Text)
	_, fraction, _ := strings.Cut(plain, ".")
	text, ok := sql.PlainNumber(exact.FloatString(places))
	// The runner rounds a tie to even.
	return text, ok && (len(fraction) != places+1 || fraction[places] != '5')
}

// nested is how Arrow shows a value, which is how the runner shows all but strings and floats.
func nested(v model.Value) (text string, ok bool) {
	switch base := v.Type.Base(); {
	case v.Opaque:
		return "", false
	case v.Null:
		return "NULL", true
	case base == "array" || base == "map" || base == "struct":
		return container(v)
	case v.Type == "string":
		return v.Text, !strings.ContainsFunc(v.Text, func(r rune) bool { return !unicode.IsPrint(r) }) && strings.ToValidUTF8(v.Text, "") == v.Text
	case sql.Floating(v.Type):
		number, _ := strconv.ParseFloat(v.Text, 64) // It is canonical.
		if text = strings.Replace(v.Text, "Infinity", "inf", 1); number == float64(int64(number)) {
			text += ".0"
		}
		return text, !strings.Contains(v.Text, "e")
	case base == "decimal":
		number, _ := new(big.Rat).SetString(v.Text)
		_, digits, _ := strings.Cut(strings.TrimSuffix(string(v.Type), ")"), ",")
		scale, err := strconv.Atoi(digits)
		return number.FloatString(scale), err == nil
	case base == "date":
		return v.Text, len(v.Text) == len(time.DateOnly)
	case base == "timestamp" || base == "timestamp_ntz":
		return timestamp(v)
	}
	return v.Text, sql.Integral(v.Type) || v.Type == "boolean" || v.Type == "binary"
}

func timestamp(v model.Value) (string, bool) {
	at, ok := sql.Instant(v, "")
	layout := "2006-01-02T15:04:05"
	switch {
	case at.Nanosecond()%int(time.Millisecond) != 0:
		layout += ".000000"
	case at.Nanosecond() != 0:
		layout += ".000"
	}
	if v.Type == "timestamp" {
		layout += "Z"
	}
	return at.Format(layout), ok && at.Year() >= 1 && at.Year() <= 9999
}

func container(v model.Value) (string, bool) {
	base, names := v.Type.Base(), sql.FieldNames(v.Type)
	var text strings.Builder
	for i, item := range v.Items {
		cell, ok := nested(item)
		switch {
		case !ok:
			return "", false
		case base == "map" && i%2 == 1:
			text.WriteString(": ")
		case i > 0:
			text.WriteString(", ")
		}
		if base == "struct" && i < len(names) {
			text.WriteString(names[i] + ": ")
		}
		text.WriteString(cell)
	}
	if base == "array" {
		return "[" + text.String() + "]", true
	}
	return "{" + text.String() + "}", true
}
