package sql

import (
	"encoding/hex"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"sparkaudit/internal/model"
)

func opaque(t model.Type) model.Value { return model.Value{Type: t, Opaque: true} }

// Known reports whether a value is spelled out in full.
func Known(v model.Value) bool {
	return !v.Opaque && !slices.ContainsFunc(v.Items, func(item model.Value) bool { return !Known(item) })
}

func knownArgument(a model.Argument) bool {
	return len(a.Values) > 0 && !slices.ContainsFunc(a.Values, func(v model.Value) bool { return !Known(v) })
}

// Scalar reads the plain spelling of a value of a type. It is opaque if the
// text is anything else, or if the type cannot hold it without rounding.
func Scalar(t model.Type, text string) model.Value {
	canonical, ok := "", false
	switch base := t.Base(); {
	case t == "string":
		canonical, ok = text, utf8.ValidString(text)
	case t == "binary":
		canonical, ok = hex.EncodeToString([]byte(text)), true
	case t == "boolean":
		canonical = strings.ToLower(text)
		ok = canonical == "true" || canonical == "false"
	case Integral(t):
		n, err := strconv.ParseInt(text, 10, bits(t))
		canonical, ok = strconv.FormatInt(n, 10), err == nil
	case Floating(t):
		canonical, ok = floatText(text, bits(t))
	case base == "decimal":
		canonical, ok = PlainNumber(text)
		whole, fraction, _ := strings.Cut(strings.TrimLeft(canonical, "-0"), ".")
		wholeDigits, scale := decimalDigits(t)
		ok = ok && len(whole) <= wholeDigits && len(fraction) <= scale
	case t == "date":
		_, err := time.Parse(time.DateOnly, text)
		canonical, ok = text, err == nil
	case base == "time":
		canonical, ok = clockText(text)
		_, fraction, _ := strings.Cut(canonical, ".")
		precision, _ := strconv.Atoi(strings.Trim(string(t), "time()"))
		ok = ok && len(fraction) <= precision
	case t == "timestamp" || t == "timestamp_ntz":
		canonical, ok = timestampText(text, t == "timestamp")
	}
	if !ok {
		return opaque(t)
	}
	return model.Value{Type: t, Text: canonical}
}

// maxExponent covers every double, and keeps a number's plain form short.
const maxExponent = 400

// PlainNumber writes a decimal number with no exponent and no needless zero or sign.
func PlainNumber(text string) (string, bool) {
	mantissa, power, scientific := strings.Cut(strings.ToLower(text), "e")
	exponent, err := strconv.Atoi(power)
	if scientific && (err != nil || exponent > maxExponent || exponent < -maxExponent) {
		return "", false
	}
	unsigned, negative := strings.CutPrefix(mantissa, "-")
	if !negative {
		unsigned = strings.TrimPrefix(unsigned, "+")
	}
	whole, fraction, _ := strings.Cut(unsigned, ".")
	digits := whole + fraction
	if digits == "" || span(digits, isDigit) < len(digits) {
		return "", false
	}
	point := len(whole) + exponent
	digits = strings.Repeat("0", max(0, -point)) + digits + strings.Repeat("0", max(0, point-len(digits)))
	point = max(0, point)
	plain := strings.TrimSuffix(strings.TrimLeft(digits[:point], "0")+"."+strings.TrimRight(digits[point:], "0"), ".")
	if plain == "" || plain[0] == '.' {
		plain = "0" + plain
	}
	if negative && plain != "0" {
		plain = "-" + plain
	}
	return plain, true
}

func floatText(text string, bits int) (string, bool) {
	f, err := strconv.ParseFloat(text, bits)
	switch {
	case err != nil || strings.ContainsAny(text, "xX_"):
		return "", false
	case math.IsInf(f, 1):
		return "Infinity", true
	case math.IsInf(f, -1):
		return "-Infinity", true
	}
	return strconv.FormatFloat(f, 'g', -1, bits), true
}

func clockText(text string) (string, bool) {
	clock, err := time.Parse(time.TimeOnly, text)
	if err != nil {
		clock, err = time.Parse("15:04", text)
	}
	return clock.Format("15:04:05.999999"), err == nil && clock.Nanosecond()%1000 == 0 && !strings.Contains(text, ",")
}

func timestampText(text string, zoned bool) (string, bool) {
	const dateLength = len(time.DateOnly)
	if len(text) < dateLength || Scalar("date", text[:dateLength]).Opaque {
		return "", false
	}
	if len(text) == dateLength {
		return text + " 00:00:00", true
	}
	rest := text[dateLength+1:]
	length := span(rest, func(c byte) bool { return isDigit(c) || c == ':' || c == '.' })
	clock, ok := clockText(rest[:length])
	zone := rest[length:]
	if zone != "" {
		_, err := time.Parse("Z07:00", zone)
		ok = ok && zoned && strings.Count(rest[:length], ":") == 2 && (err == nil || strings.TrimSpace(zone) == "UTC")
	}
	return text[:dateLength] + " " + clock + zone, ok && (text[dateLength] == ' ' || text[dateLength] == 'T')
}

// exactDigits is how many decimal digits survive a trip through a double.
const exactDigits = 15

// Convert casts a value where every engine and mode plainly agree on the result.
// Elsewhere the result is opaque.
func Convert(v model.Value, to model.Type) model.Value {
	from := v.Type
	switch {
	case from == to && to != "":
		return v
	case v.Opaque:
	case v.Null && (from == "void" || from == "string" || Numeric(from) && Numeric(to) || from.Base() == to.Base()):
		return model.Value{Type: to, Null: true}
	case v.Null:
	case from == "string" && !strings.HasPrefix(string(to), "interval"):
		return Scalar(to, v.Text)
	case Numeric(from) && Numeric(to):
		return convertNumber(v, to)
	case Integral(from) && to == "string", from == "date" && (to == "timestamp" || to == "timestamp_ntz"):
		return Scalar(to, v.Text)
	case from.Base() == to.Base() && (to.Base() == "array" || to.Base() == "map"):
		items := make([]model.Value, len(v.Items))
		for i, item := range v.Items {
			items[i] = Convert(item, ItemType(to, i))
		}
		return model.Value{Type: to, Items: items}
	}
	return opaque(to)
}

func convertNumber(v model.Value, to model.Type) model.Value {
	text := v.Text
	if v.Type == "float" {
		f, _ := strconv.ParseFloat(text, 32)
		text = strconv.FormatFloat(f, 'g', -1, 64)
	}
	if Floating(to) {
		return Scalar(to, text)
	}
	plain, ok := PlainNumber(text)
	if !ok || Floating(v.Type) && len(strings.TrimLeft(strings.Replace(plain, ".", "", 1), "-0")) > exactDigits {
		return opaque(to)
	}
	return Scalar(to, plain)
}

// negate folds a sign where it cannot overflow.
func negate(v model.Value) model.Value {
	switch {
	case v.Opaque:
		return opaque(v.Type)
	case v.Null || v.Text == "NaN":
		return v
	case strings.HasPrefix(v.Text, "-"):
		return Scalar(v.Type, v.Text[1:])
	}
	return Scalar(v.Type, "-"+v.Text)
}

// unify gives values their common type, as a column or an array does.
func unify(values []model.Value) (model.Type, []model.Value) {
	common := model.Type("void")
	for _, v := range values {
		common = commonType(common, v.Type)
	}
	unified := make([]model.Value, len(values))
	for i, v := range values {
		if unified[i] = Convert(v, common); v.Null {
			unified[i] = model.Value{Type: common, Null: true}
		} else if common == "" && v.From != nil {
			unified[i] = v
		}
	}
	return common, unified
}
