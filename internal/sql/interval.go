package sql

import (
	"math/big"
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

// intervalUnit is a field of an interval. Its size is in months or in microseconds.
type intervalUnit struct {
	name, field string
	size        int64
}

// monthUnits is how many of intervalUnits count months.
const monthUnits = 2

var intervalUnits = []intervalUnit{
	{"year", "year", 12}, {"month", "month", 1},
	{"week", "day", 7 * 86400e6}, {"day", "day", 86400e6}, {"hour", "hour", 3600e6}, {"minute", "minute", 60e6},
	{"second", "second", 1e6}, {"millisecond", "second", 1e3}, {"microsecond", "second", 1},
}

func unitIndex(word string) int {
	word = strings.TrimSuffix(word, "s")
	return slices.IndexFunc(intervalUnits, func(unit intervalUnit) bool { return unit.name == word })
}

func (t token) isUnit() bool { return t.kind == wordToken && unitIndex(t.text) >= 0 }

// intervalFields reads "day" or "day to second", or nothing.
func (p *parser) intervalFields() string {
	if !p.peek().isUnit() {
		return ""
	}
	fields := strings.TrimSuffix(p.next().text, "s")
	if p.accept("to") {
		fields += " to " + strings.TrimSuffix(p.name(), "s")
	}
	return fields
}

func (p *parser) atIntervalAmount() bool {
	at := 0
	if p.peek().is("-", "+") {
		at++
	}
	kind := p.ahead(at).kind
	return kind == stringToken || kind == numberToken && p.ahead(at+1).isUnit()
}

// interval reads what follows the keyword.
func (p *parser) interval() model.Value {
	var terms []string // amounts and units in turn
	for p.atIntervalAmount() && (terms == nil || p.ahead(1).isUnit() || p.ahead(2).isUnit()) {
		negative := p.peek().is("-")
		p.acceptAny("-", "+")
		amount := p.next().text
		if unsigned, signed := strings.CutPrefix(amount, "-"); negative && signed {
			amount = unsigned
		} else if negative {
			amount = "-" + amount
		}
		fields := p.intervalFields()
		if fields == "" {
			terms = strings.Fields(strings.ToLower(amount))
			break
		}
		if terms = append(terms, amount, fields); strings.Contains(fields, " to ") {
			break
		}
	}
	switch {
	// DataFusion has one interval type, which counts months, days and nanoseconds.
	case p.dialect.CalendarIntervals || p.dialect.WideLiterals:
		return opaque("interval")
	case len(terms) == 2 && strings.Contains(terms[1], " to "):
		return Interval(model.Type("interval "+terms[1]), terms[0], terms[1])
	}
	return sumInterval("", terms)
}

// Interval reads the standard spelling of an interval, such as "-1 02:03:04"
// for the fields "day to second".
func Interval(t model.Type, text, fields string) model.Value {
	first, last, _ := strings.Cut(fields, " to ")
	unsigned, negative := strings.CutPrefix(text, "-")
	amounts := strings.FieldsFunc(unsigned, func(r rune) bool { return r == ' ' || r == ':' || r == '-' })
	from := unitIndex(first)
	if from < 0 || len(amounts) != unitIndex(last)-from+1 {
		return opaque(t)
	}
	var terms []string
	for i, amount := range amounts {
		if negative {
			amount = "-" + amount
		}
		terms = append(terms, amount, intervalUnits[from+i].name)
	}
	return sumInterval(t, terms)
}

// sumInterval adds up amounts and units. Without a type, it takes the one that spans the units.
func sumInterval(t model.Type, terms []string) model.Value {
	first, last := len(intervalUnits), -1
	total := new(big.Rat)
	exact := len(terms)%2 == 0
	for i := 0; exact && i < len(terms); i += 2 {
		unit := unitIndex(terms[i+1])
		plain, ok := PlainNumber(terms[i])
		if exact = ok && unit >= 0 && len(plain) <= maxPrecision; exact {
			amount, _ := new(big.Rat).SetString(plain)
			total.Add(total, amount.Mul(amount, big.NewRat(intervalUnits[unit].size, 1)))
			first, last = min(first, unit), max(last, unit)
		}
	}
	if !exact || last < 0 || first < monthUnits != (last < monthUnits) {
		return opaque(t)
	}
	if t == "" {
		t = model.Type("interval " + intervalUnits[first].field)
		if intervalUnits[last].field != intervalUnits[first].field {
			t += model.Type(" to " + intervalUnits[last].field)
		}
	}
	if !total.IsInt() || !total.Num().IsInt64() {
		return opaque(t)
	}
	return model.Value{Type: t, Text: total.Num().String()}
}

// CountsMonths reports whether an interval type is of years and months.
func CountsMonths(t model.Type) bool {
	return strings.HasSuffix(string(t), "year") || strings.HasSuffix(string(t), "month")
}
