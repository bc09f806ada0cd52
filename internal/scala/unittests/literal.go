package unittests

import (
	"strconv"
	"strings"
	"unicode/utf16"

	"sparkaudit/internal/model"
	"sparkaudit/internal/sql"
	"sparkaudit/internal/syntax"
)

func literal(node *syntax.Node) value {
	written := node.Text()
	switch node.Kind {
	case "null_literal":
		return null
	case "boolean_literal":
		return boolean(written == "true")
	case "character_literal":
		character := unescape(strings.TrimSuffix(strings.TrimPrefix(written, "'"), "'"))
		character.Type = "char"
		return character
	case "string":
		body, long := unquote(written)
		// Whether \u is an escape between triple quotes depends on Scala's version.
		if long && strings.Contains(body, `\u`) {
			return opaque("string")
		} else if long {
			return text(body)
		}
		return unescape(body)
	}
	return number(strings.ToLower(strings.ReplaceAll(written, "_", "")), node.Is("integer_literal"))
}

func number(written string, whole bool) model.Value {
	if !whole {
		if digits, isFloat := strings.CutSuffix(written, "f"); isFloat {
			return sql.Scalar("float", digits)
		}
		return sql.Scalar("double", strings.TrimSuffix(written, "d"))
	}
	t := model.Type("int")
	digits, isLong := strings.CutSuffix(written, "l")
	if isLong {
		t = "bigint"
	}
	// A hexadecimal literal gives the bits, so it may be negative.
	if hexadecimal, found := strings.CutPrefix(digits, "0x"); found {
		if bits, err := strconv.ParseUint(hexadecimal, 16, 64); err == nil && isLong {
			digits = strconv.FormatInt(int64(bits), 10)
		} else if err == nil {
			digits = strconv.Itoa(int(int32(bits)))
		}
	}
	return sql.Scalar(t, digits)
}

func unquote(written string) (body string, long bool) {
	quote := `"`
	if long = strings.HasPrefix(written, `"""`); long {
		quote = `"""`
	}
	return strings.TrimSuffix(strings.TrimPrefix(written, quote), quote), long
}

// unescape reads Scala's escapes. Half a surrogate pair has no UTF-8 form, and is opaque.
func unescape(body string) model.Value {
	if !strings.Contains(body, `\`) {
		return text(body)
	}
	var units []uint16
	for {
		before, after, found := strings.Cut(body, `\`)
		units = append(units, utf16.Encode([]rune(before))...)
		if !found {
			break
		}
		if code, err := strconv.ParseUint(after[min(1, len(after)):min(5, len(after))], 16, 16); err == nil && after[0] == 'u' && len(after) >= 5 {
			units, body = append(units, uint16(code)), after[5:]
		} else if known := strings.IndexAny(`btnfr"'\`, after[:min(1, len(after))]); known >= 0 {
			units, body = append(units, uint16("\b\t\n\f\r\"'\\"[known])), after[1:]
		} else {
			return opaque("string")
		}
	}
	decoded := string(utf16.Decode(units))
	if strings.ContainsRune(decoded, '\uFFFD') {
		return opaque("string")
	}
	return text(decoded)
}

// interpolate evaluates s"...", and the DSL's $"name", which is a column.
func (in *interpreter) interpolate(node *syntax.Node, s *scope) value {
	interpolator, quoted := node.Get("interpolator").Text(), node.First("interpolated_string")
	if interpolator == "$" {
		return &operand{Value: opaque(""), column: true}
	}
	body, long := unquote(quoted.Text())
	if interpolator != "s" || quoted == nil || strings.Contains(body, "$$") {
		return opaque("string")
	}
	quoteLength := int32(1)
	if long {
		quoteLength = 3
	}
	var parts []value
	from := quoted.Start + quoteLength
	for _, part := range quoted.Children {
		if part.Is("interpolation") && from <= part.Start {
			parts = append(parts, unescape(node.File.Text[from:part.Start]), in.evaluate(part.FirstNamed(), s))
			from = part.End
		}
	}
	var joined strings.Builder
	for _, part := range append(parts, unescape(node.File.Text[min(from, quoted.End):min(max(from, quoted.End-quoteLength), quoted.End)])) {
		written, known := textOf(part)
		if !known {
			return opaque("string")
		}
		joined.WriteString(written)
	}
	return text(joined.String())
}
