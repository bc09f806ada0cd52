package sql

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/rules"
)

// note is a run of tokens that the parser recognised: an expression, a type, or a cast that is written with an operator.
type note struct {
	from, to int
	expr     *expr
	dataType model.Type
	operator int
}

func (p *parser) note(n note) {
	if p.notes != nil {
		n.to = p.at
		*p.notes = append(*p.notes, n)
	}
}

// reading settles what an engine's SQL leaves open.
type reading struct {
	assumes string
	// wholeSuffix and fractionSuffix type a number that has no cast.
	wholeSuffix, fractionSuffix string
	timestamp                   model.Type
	// days is set if a call's result that is cast to an int is a date, which Spark's cast does not count.
	days bool
}

var readings = []reading{
	{timestamp: "timestamp"},
	{assumes: "bare fractions are doubles", fractionSuffix: "D", timestamp: "timestamp"},
	{assumes: "bare numbers are bigints and doubles", wholeSuffix: "L", fractionSuffix: "D", timestamp: "timestamp"},
	{assumes: "timestamps have no zone", timestamp: "timestamp_ntz"},
	{assumes: "a date is cast to its number of days", timestamp: "timestamp", days: true},
}

// rewriting is one statement on its way to Spark SQL. Each token keeps its place, and may be respelled or wrapped.
type rewriting struct {
	reading
	p                    *parser
	before, spelt, after []string
	approximate          string
	err                  error
}

func (d *Dialect) rewrite(text string, r reading) *rewriting {
	tokens, err := d.tokenize(nil, text)
	w := &rewriting{reading: r, p: &parser{dialect: d, text: text, tokens: tokens, notes: new([]note)}, err: err}
	w.before, w.spelt, w.after = make([]string, len(tokens)), make([]string, len(tokens)), make([]string, len(tokens))
	for i, t := range tokens[:len(tokens)-1] {
		switch number, positional := strings.CutPrefix(t.text, d.FirstColumn); {
		case t.kind == stringToken:
			w.spelt[i] = quote(t.text)
		case t.kind == quotedToken:
			w.spelt[i] = backticked(t.text)
		case t.kind == wordToken && positional && number != "" && span(number, isDigit) == len(number):
			w.spelt[i] = sparkDialect().FirstColumn + number
		default:
			w.spelt[i] = text[t.start:t.end]
		}
	}
	return w
}

// query reads a query from where the parser stands, and gives it in Spark SQL.
func (w *rewriting) query() string {
	from := w.p.at
	w.p.query()
	to := w.p.at
	if w.p.accept(";"); !w.p.done() {
		w.p.want("the end of the statement")
	}
	if w.err = cmp.Or(w.err, w.p.err); w.err != nil {
		return ""
	}
	for _, n := range *w.p.notes {
		switch {
		case n.from < from:
		case n.operator > 0:
			w.before[n.from] = "CAST(" + w.before[n.from]
			w.cast(n.expr.args[0], n.from, n.operator, n.expr.target, "")
			w.after[n.to-1] += ")"
		case n.expr != nil:
			w.expression(n)
		default:
			w.replace(n.from, n.to, w.typeName(n.dataType, w.p.text[w.p.tokens[n.from].start:w.p.tokens[n.to-1].end]))
		}
	}
	var text strings.Builder
	for i := from; i < to; i++ {
		if w.p.tokens[i].is(w.p.dialect.OwnOperators...) {
			w.approximate = "one of its operators is the engine's own"
		}
		if i > from && w.p.tokens[i].start > w.p.tokens[i-1].end && w.spelt[i] != "" && !strings.HasSuffix(w.spelt[i-1], " ") {
			text.WriteByte(' ')
		}
		text.WriteString(w.before[i] + w.spelt[i] + w.after[i])
	}
	return text.String()
}

func (w *rewriting) refuse(reason string) { w.err = cmp.Or(w.err, errors.New(reason)) }

func (w *rewriting) replace(from, to int, text string) {
	clear(w.spelt[from:to])
	w.spelt[from] = text
}

func (w *rewriting) typeName(t model.Type, written string) string {
	if t == "" {
		w.refuse("it has a type that Spark lacks")
	}
	if strings.EqualFold(written, "timestamp") {
		t = w.timestamp
	}
	return typeText(t)
}

func (w *rewriting) expression(n note) {
	first, last := w.p.tokens[n.from], w.p.tokens[n.to-1]
	switch e := n.expr; {
	case e.kind == listExpr && first.is("array"):
		w.spelt[n.from+1], w.spelt[n.to-1] = "(", ")"
	case e.kind == listExpr:
		w.spelt[n.from], w.spelt[n.to-1] = "array(", ")"
	case e.kind == otherExpr && first.is("[", "{", "map"):
		w.refuse("it has a subscript or braces, which Spark reads differently")
	case e.kind == literalExpr && e.bare && !w.p.tokens[n.from-1].is("by", "limit", "offset"):
		if !strings.ContainsAny(last.text, ".e") && !e.value.Opaque {
			w.after[n.to-1] = w.wholeSuffix
		} else {
			w.after[n.to-1] = w.fractionSuffix
		}
	case e.kind == literalExpr && first.is("interval"):
		w.approximate = "the engine has one kind of interval"
	case e.kind == literalExpr && first.kind == wordToken && last.kind == stringToken && !first.is("x"):
		w.replace(n.from, n.to, "CAST("+w.spelt[n.to-1]+" AS "+strings.Join(w.spelt[n.from:n.to-1], "")+")")
	case e.kind == callExpr && last.is(")"):
		w.call(n)
	}
}

func (w *rewriting) call(n note) {
	d, e := w.p.dialect, n.expr
	if name := cmp.Or(d.Renamed[e.name], d.Renamed[fmt.Sprint(e.name, "/", len(e.args))]); name != "" &&
		(e.name != "map" || w.isArray(e.args[0])) {
		w.spelt[n.from] = name
	}
	if e.name != d.EngineCast && e.name != d.SparkCast {
		return
	}
	named := w.p.tokens[n.to-2]
	if len(e.args) != 2 || named.kind != stringToken || !w.p.tokens[n.to-3].is(",") {
		w.refuse("it casts to a type that it computes")
		return
	}
	w.spelt[n.from] = "CAST"
	if e.name == d.SparkCast {
		w.replace(n.to-3, n.to-1, " AS "+w.typeName(d.namedType(strings.ToLower(named.text)), ""))
		return
	}
	t, exact := w.arrowType(named.text)
	w.spelt[n.to-2] = w.typeName(t, "")
	// A count of a time's units is the same time in Spark, whatever the unit.
	if counted := w.cast(e.args[0], n.from+2, n.to-3, t, named.text); !exact && (!counted || t == "date" || strings.Contains(named.text, `"`)) {
		w.approximate = "Spark has no exact equal of one of its Arrow types"
	}
}

// typeOf is the type that an expression plainly has, or empty.
func (w *rewriting) typeOf(e *expr) model.Type {
	switch d := w.p.dialect; {
	case e.kind == listExpr || d.Constructors[e.name] == "array":
		return "array"
	case e.name == d.EngineCast && len(e.args) == 2:
		t, _ := FromArrow(e.args[1].value.Text)
		return t
	}
	return cmp.Or(e.target, e.value.Type)
}

func (w *rewriting) isArray(e *expr) bool { return w.typeOf(e).Base() == "array" }

// cast finishes a CAST whose operand and type are on either side of a separator. Arrow takes an integer
// for a count of days or of a time's unit, where Spark has a function. It reports whether that was so.
func (w *rewriting) cast(operand *expr, from, separator int, t model.Type, arrow string) (counted bool) {
	w.spelt[separator] = " AS "
	computed := operand.kind == callExpr && w.typeOf(operand) == "" && !operand.operator && w.p.dialect.Constructors[operand.name] == ""
	unit, _, _ := strings.Cut(strings.TrimSuffix(arrow, ")"), ",")
	function := arrowTypes().Counts[cmp.Or(unit, string(t))]
	switch {
	case computed && w.days && t == "int":
		function = arrowTypes().Counts["days of"]
	case computed:
		w.approximate = "it casts a result, which the engine does in its own way"
		return false
	case function == "" || !Integral(w.typeOf(operand)):
		return false
	}
	opening, closing, _ := strings.Cut(function, "{}")
	if cast, found := strings.CutPrefix(w.before[from], "CAST("); found && arrow == "" {
		w.before[from] = "CAST(" + opening + cast
	} else {
		w.before[from] = opening + w.before[from]
	}
	w.spelt[separator] = closing + " AS "
	return true
}

var namesZone = rules.Pattern(`"(?:UTC|\+00:00)"`)

func (w *rewriting) arrowType(arrow string) (t model.Type, exact bool) {
	t, exact = FromArrow(arrow)
	if name, _, _ := strings.Cut(arrow, "("); t == "" {
		t = arrowTypes().StandIns[name]
	}
	micros := strings.HasPrefix(arrow, "Timestamp(µs") || strings.HasPrefix(arrow, "Timestamp(Microsecond")
	if t == "timestamp" && !strings.Contains(arrow, `"`) {
		t = w.timestamp
	}
	return t, exact || micros && namesZone().MatchString(arrow)
}
