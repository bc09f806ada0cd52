package slttests

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"sparkaudit/internal/engine"
	"sparkaudit/internal/model"
	"sparkaudit/internal/slt"
	"sparkaudit/internal/source"
	"sparkaudit/internal/sql"
	"sparkaudit/rules"
)

// Author writes records for DataFusion's tests in a directory.
type Author struct {
	Dir  string
	Tree source.Tree
}

// Comment implements engine.Author.
func (Author) Comment() string { return "#" }

// File implements engine.Author.
func (a Author) File(function *model.SparkFunction, tested []string, _ model.Draft) (file, opening string) {
	group := strings.TrimSuffix(function.Group, "_funcs")
	return engine.TestFile(a.Tree, a.Dir, cmp.Or(known().Directories[group], group), function.Name, ".slt", tested), ""
}

// Cases implements engine.Author.
func (Author) Cases(_ model.Draft, record string) []model.Case {
	return DataFusion().readFile(slt.Parse("", record)).cases
}

// Join implements engine.Author. It leaves a setting in force between two records that both need it.
func (Author) Join(records []string) string {
	set, restore := modeStatements()
	return strings.ReplaceAll(strings.Join(records, ""), restore+set, "")
}

func statement(text string) string { return "statement ok\n" + text + ";\n\n" }

func modeStatements() (set, restore string) {
	return statement("set " + known().ModeSetting + " = true"), statement("set " + known().ModeSetting + " = false")
}

// Record implements engine.Author.
func (a Author) Record(d model.Draft) (string, bool) {
	record, ok := query(d)
	if zone := d.Settings[model.TimeZoneSetting]; zone != "" {
		// The zone in which a timestamp is shown is the engine's choice.
		ok = ok && !strings.Contains(string(d.Spark.Type), "timestamp")
		record = statement(fmt.Sprintf("set %s = '%s'", known().ZoneSetting, zone)) + record + statement("reset "+known().ZoneSetting)
	}
	set, restore := "", ""
	if d.ANSI == model.Yes {
		set, restore = modeStatements()
	}
	if d.Disabled {
		return engine.Commented(a.Comment(), d.Comments, set+record+restore), ok
	}
	return set + engine.Commented(a.Comment(), d.Comments, "") + record + restore, ok
}

func query(d model.Draft) (string, bool) {
	printed, ok := sql.Print(d.Case, sql.ForDataFusionTests)
	if !ok {
		return "", false
	}
	call := printed.Expression
	if rest, plain := strings.CutPrefix(call, d.Function+"("); plain && slices.Contains(known().Keywords, d.Function) {
		call = "`" + d.Function + "`(" + rest
	}
	tail := strings.TrimPrefix(printed.Query, "SELECT "+printed.Expression) + ";\n"
	if d.Spark.Failure != nil {
		return strings.TrimSpace("query error "+errorPattern(d)) + "\nSELECT " + call + tail + "\n", !d.AssertsType
	}
	letters, typeName := letterOf(d.Spark.Type), ""
	if d.AssertsType {
		// Only these have a single Arrow type.
		arrow, _ := sql.ArrowType(d.Spark.Type)
		ok = sql.Numeric(d.Spark.Type) || d.Spark.Type == "boolean" || d.Spark.Type == "date"
		letters, typeName, call = letters+"T", " "+arrow, call+", arrow_typeof("+call+")"
	}
	var rows strings.Builder
	for i, v := range d.Spark.Values {
		cell, exact := slt.Render(v)
		// Two floats that count as equal may still be shown differently.
		if d.Engine != nil && !d.Disabled && i < len(d.Engine.Values) {
			own, _ := slt.Render(d.Engine.Values[i])
			exact = exact && own == cell
		}
		// The runner shows a tiny float as 0, which an engine that lost it would give too.
		ok = ok && exact && (cell != "0" || strings.Trim(v.Text, "-0.") == "")
		rows.WriteString(cell + typeName + "\n")
	}
	return "query " + letters + "\nSELECT " + call + tail + "----\n" + rows.String() + "\n", ok
}

func letterOf(t model.Type) string {
	for letter, admitted := range known().Letters {
		if slices.Contains(admitted, t.Base()) {
			return letter
		}
	}
	return "?"
}

// patternWords is how much of the engine's message a test requires. What follows tends to quote the input.
const patternWords = 6

var leadingWords = rules.Pattern(`^[\w\s\[\].,'-]*\w`)

// errorPattern accepts any error where the engine's words are not known.
func errorPattern(d model.Draft) string {
	planning := known().PlanningErrors[0]
	switch {
	case d.Engine == nil || d.Disabled || d.Engine.Failure == nil:
		return ""
	case d.Engine.Failure.Class == planning:
		return planning
	}
	words := strings.Fields(leadingWords().FindString(d.Engine.Failure.Message))
	for i := range words {
		words[i] = regexp.QuoteMeta(words[i])
	}
	return strings.Join(words[:min(len(words), patternWords)], `\s+`)
}
