package model

import (
	"strconv"
	"strings"
)

// String shows a value to a person. It is not SQL.
func (v Value) String() string {
	items := make([]string, len(v.Items))
	for i, item := range v.Items {
		items[i] = item.String()
	}
	switch base := v.Type.Base(); {
	case v.Null:
		return "NULL"
	case v.Opaque:
		return "?"
	case base == "string":
		return strconv.Quote(v.Text)
	case base == "interval" && v.Type != base:
		if strings.HasSuffix(string(v.Type), "year") || strings.HasSuffix(string(v.Type), "month") {
			return v.Text + " months"
		}
		return v.Text + " microseconds"
	case base == "map":
		var pairs []string
		for i := 0; i+1 < len(items); i += 2 {
			pairs = append(pairs, items[i]+": "+items[i+1])
		}
		return "{" + strings.Join(pairs, ", ") + "}"
	case base == "struct":
		return "{" + strings.Join(items, ", ") + "}"
	case base == "array" || len(items) > 0:
		return "[" + strings.Join(items, ", ") + "]"
	}
	return v.Text
}

// String shows the types that a parameter takes.
func (p Parameter) String() string {
	types := make([]string, len(p.Types))
	for i, accepted := range p.Types {
		types[i] = string(accepted)
	}
	text := strings.Join(types, "|")
	switch {
	case p.AnyType:
		text = "any"
	case text == "":
		text = "?"
	}
	if p.Constant {
		text = "constant " + text
	}
	if p.Name != "" {
		text = p.Name + ": " + text
	}
	return text
}

// String shows a signature's parameters in parentheses. "?" is an unestablished type.
func (s Signature) String() string {
	parameters := make([]string, len(s.Parameters))
	for i, parameter := range s.Parameters {
		parameters[i] = parameter.String()
	}
	if s.Variadic {
		parameters = append(parameters, "...")
	}
	return "(" + strings.Join(parameters, ", ") + ")"
}

// maxShown is how many characters of an answer a sentence holds.
const maxShown = 120

// String shows an answer to a person: its rows, or its failure.
func (a Answer) String() string {
	if a.Failure != nil {
		return a.Failure.String()
	}
	rows := make([]string, len(a.Values))
	for i, v := range a.Values {
		if rows[i] = v.String(); v.Type == "binary" && !v.Null && !v.Opaque {
			rows[i] = "X'" + v.Text + "'"
		}
	}
	if len(rows) == 0 {
		return "no fixed value"
	}
	return shortened(strings.Join(rows, "; "))
}

// Typed is String, with the type of any rows.
func (a Answer) Typed() string {
	if a.Failure != nil || a.Type == "" {
		return a.String()
	}
	return a.String() + " (" + string(a.Type) + ")"
}

func (f Failure) String() string {
	text := string(f.Kind)
	if f.Class != "" {
		text += " [" + f.Class + "]"
	}
	if f.Message != "" {
		text += ": " + shortened(f.Message)
	}
	return text
}

func shortened(text string) string {
	if runes := []rune(text); len(runes) > maxShown {
		return string(runes[:maxShown]) + "..."
	}
	return text
}
