package slt

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/rules"
)

const resultsDelimiter = "----"

var (
	firstWords = []Kind{Statement, Query, System, Let, Halt, Include, Subtest, Sleep, Control, HashThreshold, "skipif", "onlyif", "connection"}
	outcomes   = []string{"ok", "error", "count"}
	sortModes  = []string{"nosort", "rowsort", "valuesort"}
	controls   = map[string][]string{
		"sortmode": sortModes, "resultmode": {"rowwise", "valuewise"}, "substitution": {"on", "off"},
	}
	sqlState  = rules.Pattern(`^\([0-9A-Z]{5}\)$`)
	duration  = rules.Pattern(`^(\d+(\.\d+)?[a-zA-Zµ]+)+$`)
	variables = rules.Pattern(`^[, ]*[A-Za-z_]\w*( ?,[, ]*[A-Za-z_]\w*)*[, ]*$`)
)

type parser struct {
	lines []string
	at    int
}

// Parse reads one file's text, and leaves its includes as they are. After a
// malformed record it goes on from the next empty line.
func Parse(file, text string) []Record {
	p := &parser{lines: strings.Split(strings.TrimSuffix(text, "\n"), "\n")}
	// Editors leave blanks at the ends of lines, and the runner ignores them in SQL and results.
	// To the runner a line of blanks is part of its record. Here it is so too, unless a record follows.
	recordFollows := true
	for i, line := range slices.Backward(p.lines) {
		if trimmed := strings.TrimRight(line, " \t"); trimmed != "" {
			p.lines[i], recordFollows = trimmed, startsRecord(trimmed)
		} else if recordFollows {
			p.lines[i] = ""
		}
	}
	var records []Record
	var pending Record
	for p.more() {
		at := model.Location{File: file, Line: p.at + 1}
		if strings.HasPrefix(p.lines[p.at], "#") {
			records = append(records, Record{Kind: Comment, Location: at, Lines: p.comment()})
			continue
		}
		words := keywordsLowered(strings.Fields(p.next()))
		switch {
		case len(words) == 0:
		case len(words) == 2 && (words[0] == "skipif" || words[0] == "onlyif"):
			pending.Conditions = append(pending.Conditions, Condition{Only: words[0] == "onlyif", Label: words[1]})
		case len(words) == 2 && words[0] == "connection":
			pending.Connection = words[1]
		default:
			r := Record{Kind: Kind(words[0]), Location: at}
			if slices.Contains([]Kind{Statement, Query, System, Let}, r.Kind) {
				r.Conditions, r.Connection, pending = pending.Conditions, pending.Connection, Record{}
			}
			if err := p.record(&r, words[1:]); err != nil {
				r.Kind, r.Reason = Malformed, err.Error()
			}
			records = append(records, r)
		}
	}
	return records
}

func startsRecord(line string) bool {
	word, _, _ := strings.Cut(strings.TrimLeft(line, " \t"), " ")
	word, _, _ = strings.Cut(word, "\t")
	return line[0] == '#' || slices.ContainsFunc(firstWords, func(first Kind) bool { return strings.EqualFold(string(first), word) })
}

// keywordsLowered leaves alone what follows them: a pattern, a label, a path or a query's letters.
func keywordsLowered(words []string) []string {
	for i, word := range words[:min(len(words), 3)] {
		lower := strings.ToLower(word)
		if i == 0 || words[0] == string(Control) || i == 1 && slices.Contains(outcomes, lower) && words[0] != "skipif" && words[0] != "onlyif" ||
			i == 2 && words[1] != "error" && slices.Contains(sortModes, lower) {
			words[i] = lower
		}
	}
	return words
}

func (p *parser) more() bool { return p.at < len(p.lines) }

func (p *parser) next() string {
	p.at++
	return p.lines[p.at-1]
}

func (p *parser) comment() []string {
	var lines []string
	for p.more() && strings.HasPrefix(p.lines[p.at], "#") {
		lines = append(lines, p.next()[1:])
	}
	return lines
}

// block reads up to an empty line or a delimiter, and reports whether it was the delimiter.
func (p *parser) block(delimiter string) (lines []string, delimited bool) {
	start := p.at
	for p.more() {
		if line := p.next(); line == "" || line == delimiter {
			return p.lines[start : p.at-1 : p.at-1], line != ""
		}
	}
	return p.lines[start:], false
}

// longBlock reads up to two empty lines.
func (p *parser) longBlock() string {
	var lines []string
	for p.more() {
		line := strings.TrimRight(p.next(), " \t")
		if line == "" && (!p.more() || p.lines[p.at] == "") {
			break
		}
		lines = append(lines, line)
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

func (p *parser) record(r *Record, words []string) error {
	switch r.Kind {
	case Statement, Query, System:
		return p.runnable(r, words)
	case Let:
		r.Words = words
		if _, err := p.text(r, ""); err != nil || variables().MatchString(strings.Join(words, " ")) {
			return err
		}
		return errors.New("let needs the names of variables, between commas")
	}
	if r.Words = words; validDirective(r.Kind, words) {
		return nil
	}
	lines, _ := p.block("")
	r.Text = strings.Join(lines, "\n")
	return fmt.Errorf("no record starts with %q", strings.Join(append([]string{string(r.Kind)}, words...), " "))
}

func validDirective(kind Kind, words []string) bool {
	switch kind {
	case Halt:
		return len(words) == 0
	case Include, Subtest:
		return len(words) == 1
	case Sleep:
		return len(words) == 1 && duration().MatchString(words[0])
	case Control:
		return len(words) == 2 && slices.Contains(controls[words[0]], words[1])
	case HashThreshold:
		_, err := strconv.ParseUint(strings.Join(words, " "), 10, 64)
		return err == nil
	}
	return false
}

// text reads the SQL, whose first line may be anything, and reports whether results follow.
func (p *parser) text(r *Record, delimiter string) (delimited bool, err error) {
	if !p.more() {
		return false, errors.New("the file ends before the record's SQL")
	}
	first := p.next()
	rest, delimited := p.block(delimiter)
	r.Text = strings.Join(append([]string{first}, rest...), "\n")
	return delimited, nil
}

func (p *parser) runnable(r *Record, words []string) error {
	headerErr := r.header(words)
	delimited, err := p.text(r, resultsDelimiter)
	switch {
	case !delimited:
	case r.Kind == System:
		r.Lines = strings.Split(p.longBlock(), "\n")
	case r.Fails && r.Pattern == "" && r.SQLState == "":
		r.Pattern = regexp.QuoteMeta(p.longBlock())
	default:
		if r.Lines, _ = p.block(""); r.Fails {
			err = errors.New("the error is given both on the first line and after the SQL")
		} else if r.Kind == Statement {
			err = errors.New("a statement cannot have results")
		}
	}
	return cmp.Or(headerErr, err)
}

// header reads what follows the kind on the first line.
func (r *Record) header(words []string) error {
	first := ""
	if len(words) > 0 {
		first, words = words[0], words[1:]
	}
	switch {
	case first == "error" && r.Kind != System:
		r.Fails = true
		if len(words) == 4 && words[0] == "retry" && words[2] == "backoff" {
			break
		}
		if r.Pattern = strings.Join(words, " "); strings.HasPrefix(r.Pattern, "(") && sqlState().MatchString(r.Pattern) {
			r.SQLState, r.Pattern = strings.Trim(r.Pattern, "()"), ""
		}
		return nil
	case r.Kind == Query:
		if r.Types = first; len(words) > 0 && slices.Contains(sortModes, words[0]) {
			r.SortMode, words = words[0], words[1:]
		}
		if len(words) > 0 && words[0] != "retry" {
			r.Label, words = words[0], words[1:]
		}
	case first == "count" && r.Kind == Statement && len(words) > 0:
		count, err := strconv.ParseUint(words[0], 10, 64)
		if err != nil {
			return fmt.Errorf("the count %q is not a number", words[0])
		}
		r.Count, words = &count, words[1:]
	case first != "ok":
		return fmt.Errorf("%q cannot follow %q", first, r.Kind)
	}
	return r.retry(words)
}

func (r *Record) retry(words []string) error {
	if len(words) == 0 {
		return nil
	}
	if len(words) == 4 && words[0] == "retry" && words[2] == "backoff" && duration().MatchString(words[3]) {
		if r.Attempts, _ = strconv.ParseUint(words[1], 10, 64); r.Attempts > 0 {
			return nil
		}
	}
	return fmt.Errorf(`%q is not "retry ATTEMPTS backoff DURATION"`, strings.Join(words, " "))
}
