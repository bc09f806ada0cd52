package wire

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle"
	"sparkaudit/rules"
)

type guardRules struct {
	Queries, Setups, Forbidden, Reflective, Oversized []string
	NeedsParenthesis                                  []string `yaml:"needs_parenthesis"`
	HarmlessClasses                                   []string `yaml:"harmless_classes"`
	LockedSettings                                    []string `yaml:"locked_settings"`
}

var guard = rules.Lazy[guardRules]("oracle/guard.yaml")

// Oversized reports whether Spark refuses a call for the size of its result.
func Oversized(spark model.Outcome) bool {
	return spark.Error && slices.ContainsFunc(guard().Oversized, func(class string) bool { return strings.HasPrefix(spark.ErrorClass, class) })
}

// token matches a raw string, a string, a quoted name, a word, the start of a comment, or one other character.
var token = rules.Pattern(`(?s)[rR]'[^']*'|[rR]"[^"]*"|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|` + "`[^`]*`" + `|\w+|--|/\*|\S`)

// refusal says why a query could do more than compute an answer, or is empty.
func refusal(query oracle.Query) string {
	for key := range query.Settings {
		lower := strings.ToLower(key)
		if strings.HasPrefix(lower, "spark.") && slices.ContainsFunc(guard().LockedSettings, func(part string) bool { return strings.Contains(lower, part) }) {
			return "sparkaudit does not change " + key
		}
	}
	for _, statement := range query.Setup {
		if reason := check(statement, guard().Setups); reason != "" {
			return reason
		}
	}
	return check(query.SQL, guard().Queries)
}

func check(statement string, beginnings []string) string {
	lower := strings.ToLower(statement)
	start := strings.TrimLeft(lower, "( \t\r\n")
	holds := func(word string) bool { return strings.Contains(lower, word) }
	switch g := guard(); {
	case !slices.ContainsFunc(beginnings, func(beginning string) bool { return strings.HasPrefix(start, beginning) }):
		return "sparkaudit runs only statements that begin with " + strings.ToUpper(strings.Join(beginnings, ", "))
	case holds("${"):
		return "sparkaudit runs no statement that substitutes a variable"
	case !slices.ContainsFunc(slices.Concat(g.Forbidden, g.Reflective, g.NeedsParenthesis), holds):
		return ""
	}
	tokens := append(token().FindAllString(statement, -1), "", "", "")
	for i, text := range tokens {
		switch word, g := strings.ToLower(strings.Trim(text, "`")), guard(); {
		// A quote in a comment would hide the words after it.
		case text == "--", text == "/*", slices.Contains(g.Forbidden, word),
			slices.Contains(g.NeedsParenthesis, word) && tokens[i+1] != "(":
			return "sparkaudit runs no statement that holds " + strings.ToUpper(word) + " in this way"
		case slices.Contains(g.Reflective, word) &&
			(tokens[i+1] != "(" || tokens[i+3] != "," || !slices.ContainsFunc(g.HarmlessClasses, func(class string) bool { return tokens[i+2] == "'"+class+"'" })):
			return "sparkaudit calls Java methods only of " + strings.Join(g.HarmlessClasses, ", ")
		}
	}
	return ""
}
