package sql

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

// note is a run of tokens that the parser recognised: an expression, a type, or a cast that is written with an operator.
type note struct {
	from, to int
	e        *expr
	t        model.Type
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
			w.spelt[i] = "`" + strings.ReplaceAll(t.text, "`", "``") + "`"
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
			w.cast(n.e.args[0], n.from, n.operator, n.e.target, "")
			w.after[n.to-1] += ")"
		case n.e != nil:
			w.expression(n)
		default:
			w.replace(n.from, n.to, w.typeName(n.t, w.p.text[w.p.tokens[n.from].start:w.p.tokens[n.to-1].end]))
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

func (w *rewriting) replace(from, to int, text string) {
	clear(w.spelt[from:to])
	w.spelt[from] = text
}

func (w *rewriting) typeName(t model.Type, written string) string {
	if t == "" {
		w.err = cmp.Or(w.err, errors.New("it has a type that Spark lacks"))
	}
	if strings.EqualFold(written, "timestamp") {
		t = w.timestamp
	}
	return typeText(t)
}

func (w *rewriting) expression(n note) {
	first, last := w.p.tokens[n.from], w.p.tokens[n.to-1]
	switch e := n.e; {
	case e.kind == listExpr && first.is("array"):
		w.spelt[n.from+1], w.spelt[n.to-1] = "(", ")"
	case e.kind == listExpr:
		w.spelt[n.from], w.spelt[n.to-1] = "array(", ")"
	case e.kind == otherExpr && first.is("[", "{", "map"):
		w.err = cmp.Or(w.err, errors.New("it has a subscript or braces, which Spark reads differently"))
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
	d, e := w.p.dialect, n.e
	if name := cmp.Or(d.Renamed[e.name], d.Renamed[fmt.Sprint(e.name, "/", len(e.args))]); name != "" &&
		(e.name != "map" || w.isArray(e.args[0])) {
		w.spelt[n.from] = name
	}
	if e.name != d.EngineCast && e.name != d.SparkCast {
		return
	}
	named := w.p.tokens[n.to-2]
	if len(e.args) != 2 || named.kind != stringToken || !w.p.tokens[n.to-3].is(",") {
		w.err = cmp.Or(w.err, errors.New("it casts to a type that it computes"))
		return
	}
	w.spelt[n.from] = "CAST"
	if e.name == d.SparkCast {
		w.replace(n.to-3, n.to-1, " AS "+w.typeName(d.namedType(strings.ToLower(named.text)), ""))
		return
	}
	t := w.arrowType(named.text)
	w.spelt[n.to-2] = w.typeName(t, "")
	w.cast(e.args[0], n.from+2, n.to-3, t, named.text)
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
// for a count of days or of a time's unit, where Spark has a function.
func (w *rewriting) cast(operand *expr, from, separator int, t model.Type, arrow string) {
	w.spelt[separator] = " AS "
	computed := operand.kind == callExpr && w.typeOf(operand) == "" && !operand.operator && w.p.dialect.Constructors[operand.name] == ""
	unit, _, _ := strings.Cut(strings.TrimSuffix(arrow, ")"), ",")
	function := arrowTypes().Counts[cmp.Or(unit, string(t))]
	switch {
	case computed && w.days && t == "int":
		function = arrowTypes().Counts["days of"]
	case computed:
		w.approximate = "it casts a result, which the engine does in its own way"
		return
	case function == "" || !Integral(w.typeOf(operand)):
		return
	}
	opening, closing, _ := strings.Cut(function, "{}")
	if cast, found := strings.CutPrefix(w.before[from], "CAST("); found && arrow == "" {
		w.before[from] = "CAST(" + opening + cast
	} else {
		w.before[from] = opening + w.before[from]
	}
	w.spelt[separator] = closing + " AS "
}

var namesZone = regexp.MustCompile(`"(?:UTC|\+00:00)"`)

func (w *rewriting) arrowType(arrow string) model.Type {
	t, exact := FromArrow(arrow)
	if name, _, _ := strings.Cut(arrow, "("); t == "" {
		t = arrowTypes().StandIns[name]
	}
	micros := strings.HasPrefix(arrow, "Timestamp(µs") || strings.HasPrefix(arrow, "Timestamp(Microsecond")
	if !exact && (!micros || !namesZone.MatchString(arrow)) {
		w.approximate = "Spark has no exact equal of one of its Arrow types"
	}
	if t == "timestamp" && !strings.Contains(arrow, `"`) {
		return w.timestamp
	}
	return t
}

// maxTableStatements bounds what one table's rows may be built from.
const maxTableStatements = 50

// Translator puts one file's queries into Spark SQL, with a temporary view for each table that they read.
type Translator struct {
	dialect Dialect
	// tables has, in order of creation, the statements that made and filled each.
	tables []definition
}

type definition struct {
	name       string
	statements []string
}

// NewTranslator starts with no table.
func NewTranslator(dialect Dialect) *Translator { return &Translator{dialect: dialect} }

// Define takes note of a statement that succeeded, and reports whether it is a query instead.
func (t *Translator) Define(text string) (isQuery bool) {
	p := t.dialect.rewrite(text, readings[0]).p
	verb := p.peek()
	if verb.startsQuery() || verb.is("(") {
		return true
	}
	name := p.tableName()
	at := slices.IndexFunc(t.tables, func(d definition) bool { return d.name == name })
	switch {
	case verb.is("insert") && at >= 0 && len(t.tables[at].statements) < maxTableStatements:
		t.tables[at].statements = append(t.tables[at].statements, text)
	case at >= 0:
		t.tables = slices.Delete(t.tables, at, at+1)
	}
	if verb.is("create") {
		t.tables = append(t.tables, definition{name, []string{text}})
	}
	return false
}

func (p *parser) tableName() string {
	for p.next(); p.acceptAny("or", "replace", "temp", "temporary", "table", "view", "into", "from", "if", "not", "exists"); {
	}
	return p.name()
}

// Readings gives each distinct Spark query that a query may mean.
func (t *Translator) Readings(text string) (all []model.Reading, err error) {
	for _, r := range readings {
		w := t.dialect.rewrite(text, r)
		translated := model.Reading{SQL: w.query(), Assumes: r.assumes, Approximate: w.approximate}
		mentioned := w.p.tokens
		for _, table := range slices.Backward(t.tables) {
			if w.err == nil && slices.ContainsFunc(mentioned, func(t token) bool { return t.isName() && t.text == table.name }) {
				var view string
				view, mentioned, w.err = t.view(table, r, mentioned, &translated)
				translated.Setup = slices.Insert(translated.Setup, 0, view)
			}
		}
		if w.err != nil {
			return nil, w.err
		}
		if !slices.ContainsFunc(all, func(other model.Reading) bool {
			return other.SQL == translated.SQL && slices.Equal(other.Setup, translated.Setup)
		}) {
			all = append(all, translated)
		}
	}
	return all, nil
}

// view adds to the tokens that mention tables those of its own statements.
func (t *Translator) view(d definition, r reading, mentioned []token, reading *model.Reading) (string, []token, error) {
	var names, casts, parts []string
	for i, text := range d.statements {
		w := t.dialect.rewrite(text, r)
		if w.p.tableName(); i == 0 {
			for _, c := range w.p.columnDefinitions().columns {
				names = append(names, "`"+c.name+"`")
				casts = append(casts, fmt.Sprintf("CAST(`%s` AS %s) AS `%[1]s`", c.name, w.typeName(c.Type, string(c.Type))))
			}
		}
		if w.p.accept("as"); w.err == nil && (w.p.done() || w.p.peek().is(";")) {
			continue
		}
		rows := w.query()
		if names != nil {
			rows = "SELECT " + strings.Join(casts, ", ") + " FROM (" + rows + ") AS t" + tuple(names)
		}
		if w.err != nil {
			return "", nil, fmt.Errorf("a table that it reads is not translated: %w", w.err)
		}
		parts, mentioned, reading.Approximate = append(parts, rows), slices.Concat(mentioned, w.p.tokens), cmp.Or(reading.Approximate, w.approximate)
	}
	if parts == nil {
		return "", nil, errors.New("a table that it reads has no rows that it spells")
	}
	return "CREATE TEMPORARY VIEW `" + d.name + "` AS " + strings.Join(parts, " UNION ALL "), mentioned, nil
}
