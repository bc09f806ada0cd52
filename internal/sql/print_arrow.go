package sql

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"sparkaudit/internal/model"
)

// ArrowType is the Arrow type that holds one of Spark's, as arrow_cast spells it.
func ArrowType(t model.Type) (string, bool) {
	var w printer
	name := w.arrowType(t)
	return name, !w.failed
}

// Encodings lists the other Arrow types that hold the same values, for Argument.Encoding.
func Encodings(t model.Type) []string {
	usual, ok := ArrowType(t)
	if !ok {
		return nil
	}
	_, parameters, _ := strings.Cut(strings.TrimSuffix(usual, ")"), "(")
	var encodings []string
	for _, encoding := range printing().Arrow.Encodings[t.Base()] {
		encodings = append(encodings, strings.Replace(encoding, "{}", parameters, 1))
	}
	return encodings
}

func (w *printer) arrowType(t model.Type) string {
	if name, found := printing().Arrow.Types[t]; found {
		return name
	}
	item := func(position int) string { return w.arrowType(ItemType(t, position)) }
	switch base := t.Base(); {
	case base == t:
	case base == "decimal":
		precision, scale := precisionAndScale(t)
		return fmt.Sprintf("Decimal128(%d, %d)", precision, scale)
	case base == "interval" && CountsMonths(t):
		return "Interval(YearMonth)"
	case base == "interval":
		return "Duration(µs)"
	case base == "array":
		return "List(" + item(0) + ")"
	case base == "map":
		return `Map("entries": non-null Struct("key": non-null ` + item(0) + `, "value": ` + item(1) + "), unsorted)"
	case base == "struct":
		fields := FieldNames(t)
		for i, name := range fields {
			fields[i] = strconv.Quote(name) + ": " + item(i)
		}
		return "Struct" + tuple(fields)
	}
	return w.fail()
}

func arrowCast(operand, to string) string {
	return "arrow_cast(" + operand + ", " + plainQuote(to) + ")"
}

func plainQuote(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

func (w *printer) encoded(v model.Value, encoding string) string {
	if encoding == "" || w.style != ForDataFusion {
		return w.literal(v)
	}
	if v.Null {
		return arrowCast("NULL", encoding)
	}
	return arrowCast(w.literal(v), encoding)
}

// arrowConversion prints a cast or a try_cast.
func (w *printer) arrowConversion(name, operand string, to model.Type) string {
	if slices.Contains(printing().Arrow.SQLTypes, to.Base()) {
		return strings.ToUpper(name) + "(" + operand + " AS " + typeText(to) + ")"
	}
	return "arrow_" + name + "(" + operand + ", " + plainQuote(w.arrowType(to)) + ")"
}

func (w *printer) arrowLiteral(v model.Value) string {
	convert := func(operand string) string { return w.arrowConversion("cast", operand, v.Type) }
	switch base := v.Type.Base(); {
	case v.Null:
		return convert("NULL")
	case v.Type == "string" && strings.ContainsFunc(v.Text, func(r rune) bool { return r <= 0xffff && !unicode.IsPrint(r) }):
		return convert(fmt.Sprintf("X'%X'", v.Text))
	case v.Type == "string":
		return plainQuote(v.Text)
	case v.Type == "boolean" || v.Type == "binary":
		return w.sparkLiteral(v)
	case v.Type == "bigint" && !w.inTest:
		return v.Text
	case Integral(v.Type), base == "interval" && v.Type != base && !CountsMonths(v.Type):
		return convert(v.Text)
	case base == "interval":
		return convert(castText(v.Text, "int"))
	case base == "date" || base == "timestamp" || base == "timestamp_ntz":
		return convert(w.moment(v))
	case Numeric(v.Type) || base == "time":
		return convert(plainQuote(v.Text))
	case base == "array" || base == "map" || base == "struct":
		return w.arrowContainer(v)
	}
	return w.fail()
}

func (w *printer) arrowContainer(v model.Value) string {
	var parts []string
	var halves [2][]string
	for i, item := range v.Items {
		parts = append(parts, w.literal(item))
		halves[i%2] = append(halves[i%2], parts[i])
	}
	text := "make_array" + tuple(parts)
	switch v.Type.Base() {
	case "map":
		text = "map(make_array" + tuple(halves[0]) + ", make_array" + tuple(halves[1]) + ")"
	case "struct":
		names := FieldNames(v.Type)
		if len(names) != len(parts) {
			return w.fail()
		}
		for i, name := range names {
			parts[i] = plainQuote(name) + ", " + parts[i]
		}
		text = "named_struct" + tuple(parts)
	}
	if len(parts) == 0 {
		return arrowCast(text, w.arrowType(v.Type))
	}
	return text
}

const secondsInDay = 24 * 60 * 60

// moment gives what Arrow casts to a date or timestamp: its text in UTC, or a
// count from 1970 where the year is beyond what Arrow parses.
func (w *printer) moment(v model.Value) string {
	at, ok := Instant(v, w.zone)
	switch parsed := at.Year() >= 1 && at.Year() <= 9999; {
	case !ok:
		return w.fail()
	case parsed && v.Type == "date":
		return plainQuote(v.Text)
	case parsed:
		return plainQuote(at.Format(time.DateTime + ".999999"))
	case v.Type == "date":
		return castText(strconv.FormatInt(at.Unix()/secondsInDay, 10), "int")
	}
	return strconv.FormatInt(at.UnixMicro(), 10)
}
