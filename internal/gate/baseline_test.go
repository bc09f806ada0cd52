package gate

import (
	"reflect"
	"strings"
	"testing"

	"sparkaudit/internal/model"
)

const annotated = `# Ours.

format: 1 # layout
rule_set: 1
spark: 4.2.0
catalog: abc
# Agreed in March.
accepted:
  - function: nudge # the odd one
    rule: ansi-ignored
    reason: 'We follow the standard: it raises.'
    releases: [4.0, v4.2]
reviews:
  halve:
    date: "2031-05-04"
    spark: aa
    engine: bb
    note: read twice
functions:
  "<<":
    status: fallthrough
  # Being rewritten.
  halve: # see the plan
    status: implemented
    tests: {distinct: 4, checked: 4} # too few
    covers: [all-scalar, negative]
    variants:
      arity: ["1"]
    findings:
      # Rounds the wrong way.
      - expectation-contradicted halve(-3) ansi=no
      - signature-casts # needs a coercion
    unestablished: [hazards]
    unread: 1
unread: 0
`

func mustParse(t *testing.T, text string) *Baseline {
	t.Helper()
	baseline, err := Parse("b.yaml", text)
	if err != nil {
		t.Fatal(err)
	}
	return baseline
}

func TestABaselineIsWrittenAsItWasRead(t *testing.T) {
	baseline := mustParse(t, annotated)
	if got := baseline.Accepted[0].Releases; !reflect.DeepEqual(got, []string{"4.0", "v4.2"}) {
		t.Errorf("releases = %q", got)
	}
	if text, dropped, err := baseline.Text(); text != annotated || dropped != nil || err != nil {
		t.Errorf("dropped %q, error %v, text:\n%s", dropped, err, text)
	}
}

func TestTabsAndLetterCaseChangeNothing(t *testing.T) {
	typed := strings.NewReplacer("  ", "\t", "rule_set", "Rule-Set", "implemented", "Implemented").Replace(annotated)
	if text, _, err := mustParse(t, typed).Text(); text != annotated {
		t.Errorf("error %v, text:\n%s", err, text)
	}
}

func TestACommentGoesOnlyWithItsEntry(t *testing.T) {
	baseline := mustParse(t, annotated)
	halve := baseline.Functions["halve"]
	halve.Findings = []string{"ansi-ignored", "signature-casts"}
	baseline.Functions["halve"], baseline.Functions["first"] = halve, Function{Status: model.Implemented}
	text, dropped, err := baseline.Text()
	if err != nil || !reflect.DeepEqual(dropped, []string{"# Rounds the wrong way."}) {
		t.Errorf("dropped %q, error %v", dropped, err)
	}
	for _, want := range []string{"implemented\n  # Being rewritten.\n  halve: # see the plan\n", "- ansi-ignored\n      - signature-casts # needs a coercion\n"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

// A comment may follow any line, or stand above it.
func TestACommentIsKeptWhereverItStands(t *testing.T) {
	lines := strings.Split(strings.ReplaceAll(annotated, "[all-scalar, negative]", "\n      - all-scalar\n      - negative"), "\n")
	for i, line := range lines {
		indent := line[:len(line)-len(strings.TrimLeft(line, " "))]
		for _, edited := range []string{line + " # mine", "# mine\n" + line, indent + "# mine\n\n" + line} {
			text := strings.Join(lines[:i], "\n") + "\n" + edited + "\n" + strings.Join(lines[i+1:], "\n")
			once, dropped, err := mustParse(t, text).Text()
			if err != nil || dropped != nil || !strings.Contains(once, "# mine") {
				t.Errorf("%q: dropped %q, error %v", edited, dropped, err)
			} else if twice, _, _ := mustParse(t, once).Text(); twice != once {
				t.Errorf("%q: a second update gives\n%s\nafter\n%s", edited, twice, once)
			}
		}
	}
}

func TestAnySubjectAndNameSurviveTheFile(t *testing.T) {
	baseline := New("b.yaml")
	baseline.Snapshot = Snapshot{Edition: Edition{RuleSet: 1, Spark: "4.0", Catalog: "1e5"}, Functions: map[string]Function{}}
	for _, text := range []string{"<<", "null", "~", "-", "|", "!", "a: b # c", "x\n=======\ny", "\xff\x1b ", " é\u2028", strings.Repeat("long ", 99)} {
		baseline.Functions[brief(text)] = Function{Status: model.Stub, Findings: []string{findingKey("rule", text)}}
	}
	text, _, err := baseline.Text()
	if err != nil {
		t.Fatal(err)
	}
	read := mustParse(t, text)
	for name, function := range baseline.Functions {
		if got := read.Functions[name].Findings; !reflect.DeepEqual(got, function.Findings) {
			t.Errorf("%q: read %q, wrote %q", name, got, function.Findings)
		}
	}
	if read.Spark != "4.0" || read.Catalog != "1e5" {
		t.Errorf("read %q and %q", read.Spark, read.Catalog)
	}
}

func TestADamagedBaselineIsRefusedWithItsLine(t *testing.T) {
	bomb := "releases: [&a " + strings.Repeat("x", 1<<16) + strings.Repeat(", *a", 100) + "]"
	for _, test := range []struct{ old, new, want string }{
		{annotated, "", "b.yaml:1: the file is empty"},
		{annotated, "- a list", "b.yaml:1: the baseline must be entries"},
		{"format: 1", "novel: 1\nformat: 2", "b.yaml:4: format 2 is from a newer sparkaudit"},
		{"rule_set: 1", "rule_set: 9999", "b.yaml:4: rule_set 9999 is from a newer sparkaudit"},
		{"format: 1", "format: 0", "format must be 1 or more"},
		{"unread: 0\n", "", "the baseline lacks unread"},
		{"unread: 0\n", "unread: 0\n---\nformat: 1\n", "b.yaml:36: a second YAML document"},
		{"catalog: abc", "<<<<<<< HEAD\ncatalog: abc", "b.yaml:6: a merge conflict"},
		{"catalog: abc", "catalog: a\x00c", "b.yaml:6: this is not UTF-8 text"},
		{"catalog: abc", "catalog: a: c", "b.yaml:6: this is not valid YAML"},
		{"catalog: abc", "catalog: [abc]", "b.yaml:6: catalog must be a single value"},
		{"catalog: abc", "catalog: abc\nCatalog: d", "b.yaml:7: Catalog is set twice"},
		{"    reason:", "\treason:", "b.yaml:11: this line is indented with a tab"},
		{"reason:", "why:", `b.yaml:11: unknown key "why"; the keys are category, expires, function, link, mode, profiles, reason`},
		{"'We follow the standard: it raises.'", "' '", "b.yaml:9: an entry of accepted lacks reason"},
		{"releases: [4.0, v4.2]", "expires: 01/02/2031", "expires must be a date"},
		{"releases: [4.0, v4.2]", "category: later", `b.yaml:9: category "later" is not intended, deferred`},
		{"releases: [4.0, v4.2]", "releases: " + strings.Repeat("[", 40) + strings.Repeat("]", 40), "b.yaml:12: this is nested more than 32"},
		{"releases: [4.0, v4.2]", "mode: both", "neither ansi nor legacy"},
		{"releases: [4.0, v4.2]", "link: javascript:x", "does not start with https://"},
		{"releases: [4.0, v4.2]", bomb, "b.yaml:12: aliases expand the file beyond the limit"},
		{"releases: [4.0, v4.2]", "releases: &loop [*loop]", "b.yaml:12: an entry of releases must be a single value"},
		{`"<<":`, "HALVE:", "b.yaml:23: halve is listed twice"},
		{"status: fallthrough", "status: done", `b.yaml:20: status "done" is not one of`},
		{"distinct: 4", "distinct: -4", `b.yaml:25: distinct must be a whole number, not "-4"`},
		{"# Ours.", strings.Repeat("#", MaxSize), "over the limit of 4 MiB"},
	} {
		if _, err := Parse("b.yaml", strings.Replace(annotated, test.old, test.new, 1)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

func FuzzBaseline(f *testing.F) {
	f.Add(annotated)
	f.Add(`{"format": 1, "rule_set": 1, "spark": "4.0", "catalog": &c "x", "functions": {*c : {"status": "stub"}}, "unread": 0}`)
	f.Fuzz(func(t *testing.T, text string) {
		baseline, err := Parse("b.yaml", text)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "b.yaml:") {
				t.Errorf("the error names no file: %v", err)
			}
			return
		}
		if written, _, err := baseline.Text(); err == nil {
			if read := mustParse(t, written); len(read.Functions) != len(baseline.Functions) || len(read.Accepted) != len(baseline.Accepted) {
				t.Errorf("entries were lost in:\n%s", written)
			}
		}
	})
}
