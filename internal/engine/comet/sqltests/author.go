package sqltests

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/cespare/xxhash/v2"

	"sparkaudit/internal/engine"
	"sparkaudit/internal/engine/suite"
	"sparkaudit/internal/model"
	"sparkaudit/internal/source"
	"sparkaudit/internal/sql"
)

// Author writes Comet's SQL-file tests in a directory.
type Author struct {
	Dir, Release string
	Tree         source.Tree
}

// Comment implements engine.Author.
func (Author) Comment() string { return "--" }

// Join implements engine.Author.
func (Author) Join(records []string) string { return strings.Join(records, "") }

// File implements engine.Author. Settings hold for a whole file, so each mode has one of its own.
func (a Author) File(function *model.SparkFunction, _ []string, d model.Draft) (path, opening string) {
	group, suffix := strings.TrimSuffix(function.Group, "_funcs"), "_parity.sql"
	if d.ANSI == model.Yes {
		suffix = "_parity_ansi.sql"
	}
	if opening = configuration(d); function.Since != "" {
		since, _ := suite.LineOf(function.Since)
		if since.Compare(suite.Line{Major: 3, Minor: 4}) > 0 {
			opening += fmt.Sprintf("-- MinSparkVersion: %d.%d\n", since.Major, since.Minor)
		}
	}
	return engine.TestFile(a.Tree, a.Dir+"/expressions", cmp.Or(runner().Directories[group], group), function.Name, suffix, nil), opening + "\n"
}

func configuration(d model.Draft) string {
	return fmt.Sprintf("-- Config: %s=%t\n-- Config: %s=UTC\n", model.ANSISetting, d.ANSI == model.Yes, model.TimeZoneSetting)
}

// Cases implements engine.Author.
func (a Author) Cases(d model.Draft, record string) []model.Case {
	var file suite.File
	_ = Format(a.Release)(&file, configuration(d)+record) // A record that is not read has no cases.
	return file.Cases()
}

// Record implements engine.Author. The runner compares with Spark, so no result is stored.
func (a Author) Record(d model.Draft) (string, bool) {
	printed, ok := sql.Print(d.Case, sql.ForSpark)
	if !ok || len(d.Settings) > 0 || d.AssertsType || d.Kind != "" && d.Kind != model.Aggregate || d.Spark.Outcome().Rejected {
		return "", false
	}
	// A file runs on every release that has its function, and collations came with Spark 4.0.
	if strings.Contains(strings.ToLower(printed.Query), " collate ") {
		return "", false
	}
	var record strings.Builder
	from := ""
	if printed.From != "" {
		table := fmt.Sprintf("parity_%08x", xxhash.Sum64String(printed.Query)>>32)
		var columns, rows []string
		for _, argument := range d.Arguments {
			if argument.Column {
				columns = append(columns, printed.Columns[len(columns)]+" "+string(argument.Type))
				ok = ok && !strings.Contains(string(argument.Type), "void")
			}
		}
		for _, row := range printed.Rows {
			rows = append(rows, "("+strings.Join(row, ", ")+")")
		}
		fmt.Fprintf(&record, "statement\nCREATE TABLE %s(%s) USING parquet\n\nstatement\nINSERT INTO %[1]s VALUES %[3]s\n\n",
			table, strings.Join(columns, ", "), strings.Join(rows, ", "))
		from = " FROM " + table
	}
	record.WriteString("query")
	if failure := d.Spark.Failure; failure != nil {
		// Only an error's class is known to be in its message.
		ok = ok && failure.Class == strings.ToUpper(failure.Class) && !strings.HasPrefix(failure.Class, "_")
		record.WriteString(" expect_error(" + failure.Class + ")")
	}
	record.WriteString("\nSELECT " + printed.Expression + from + "\n\n")
	if d.Disabled {
		return engine.Commented(a.Comment(), d.Comments, record.String()), ok
	}
	return engine.Commented(a.Comment(), d.Comments, "") + record.String(), ok
}
