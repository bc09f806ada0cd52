// Package verify asks Spark whether an engine's tests expect what it does.
package verify

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"sparkaudit/internal/audit"
	"sparkaudit/internal/model"
	"sparkaudit/internal/oracle"
	"sparkaudit/internal/oracle/recorded"
	"sparkaudit/rules"
)

type verifyRules struct {
	Untranslated, Scaffolding []string
	CastErrors                []string `yaml:"cast_errors"`
}

var known = rules.Lazy[verifyRules]("probe/verify.yaml")

// batch is how many records are asked between two reports of progress.
const batch = 200

// Run checks records against the baseline.
type Run struct {
	Spark oracle.Spark
	// Others are the other releases' recorded answers.
	Others   []oracle.Spark
	Progress func(done, total int)
}

// Subject is the function that a record is about: the one that its file is named for, or else the outermost that is no scaffolding.
func Subject(a model.Assertion) string {
	stem := strings.TrimSuffix(path.Base(a.File), path.Ext(a.File))
	if slices.Contains(a.Functions, stem) || len(a.Functions) == 0 {
		return stem
	}
	return a.Functions[max(0, slices.IndexFunc(a.Functions, func(name string) bool { return !slices.Contains(known().Scaffolding, name) }))]
}

// Verify gives each record's standing, and a finding for each that is contradicted or proves nothing.
func (r Run) Verify(ctx context.Context, assertions []model.Assertion) (*model.Verification, []model.Finding, error) {
	result := &model.Verification{Oracle: r.Spark.Runtime(), Records: []model.VerifiedRecord{}}
	findings := []model.Finding{}
	for some := range slices.Chunk(assertions, batch) {
		verdicts, err := judgeAll(ctx, r.Spark, some)
		elsewhere := make([][]verdict, len(r.Others))
		for i := 0; err == nil && i < len(r.Others); i++ {
			elsewhere[i], err = judgeAll(ctx, r.Others[i], some)
		}
		if err != nil {
			return nil, nil, err
		}
		for i, a := range some {
			v := verdicts[i]
			opposed := r.opposed(v, elsewhere, i)
			record := model.VerifiedRecord{Location: a.Location, Function: Subject(a), Status: v.standing, Reason: v.reason, SQL: v.sql(), ANSI: a.ANSI}
			if v.standing == model.Confirmed && opposed != "" {
				record.Status, record.Reason = model.OtherRelease, "Spark "+opposed+" answers otherwise"
			}
			if v.standing == model.Contradicted {
				findings = append(findings, r.contradiction(a, v, opposed))
			}
			if a.Vacuous != "" {
				findings = append(findings, finding("verify-vacuous", a, "{reason}", a.Vacuous))
			}
			tally(result, record)
		}
		if r.Progress != nil {
			r.Progress(len(result.Records), len(assertions))
		}
	}
	slices.SortStableFunc(findings, audit.CompareFindings)
	return result, findings, nil
}

// opposed names the releases that decide a record the other way.
func (r Run) opposed(v verdict, elsewhere [][]verdict, record int) string {
	var releases []string
	for i, other := range r.Others {
		if standing := elsewhere[i][record].standing; standing != model.NotChecked && standing != v.standing {
			releases = append(releases, other.Runtime().Version)
		}
	}
	return strings.Join(releases, ", ")
}

func tally(result *model.Verification, record model.VerifiedRecord) {
	result.Records = append(result.Records, record)
	*map[model.Standing]*int{
		model.Confirmed: &result.Confirmed, model.Contradicted: &result.Contradicted,
		model.OtherRelease: &result.OtherRelease, model.NotChecked: &result.NotChecked,
	}[record.Status]++
	if record.Reason == recorded.NotRecorded {
		result.NeedLive++
	}
}

func (r Run) contradiction(a model.Assertion, v verdict, agreeing string) model.Finding {
	remark := ""
	if agreeing != "" {
		remark = " The test agrees with Spark " + agreeing + "."
	}
	f := finding("verify-contradicted", a, "{release}", r.Spark.Runtime().Version, "{expected}", v.expected, "{answer}", v.answer, "{remark}", remark)
	settings := a.Settings
	if len(settings) == 1 && settings[model.TimeZoneSetting] == "UTC" {
		settings = nil
	}
	f.SQL, f.ANSI = model.Witness{SQL: v.sql(), Settings: settings}.Script(), model.FlagOf(a.ANSI)
	f.Subject = fmt.Sprintf("%s ansi=%s", v.reading.SQL, f.ANSI)
	return f
}

func finding(id string, a model.Assertion, details ...string) model.Finding {
	rule, fill := audit.LookupRule(id), strings.NewReplacer(append(details, "{function}", Subject(a))...)
	return model.Finding{
		Rule: id, Kind: rule.Kind, Severity: rule.Severity, Function: Subject(a), Location: a.Location,
		Message: fill.Replace(rule.Message), NextStep: fill.Replace(rule.NextStep),
	}
}

// judgeAll puts a record's next reading only while none has confirmed it.
func judgeAll(ctx context.Context, spark oracle.Spark, assertions []model.Assertion) ([]verdict, error) {
	verdicts := make([]verdict, len(assertions))
	for i, a := range assertions {
		verdicts[i] = verdict{standing: model.NotChecked, reason: a.Unchecked}
	}
	for round := 0; ; round++ {
		var queries []oracle.Query
		var positions []int
		for i, a := range assertions {
			if a.Unchecked == "" && round < len(a.Readings) && verdicts[i].standing != model.Confirmed {
				queries = append(queries, oracle.Query{Setup: a.Readings[round].Setup, SQL: a.Readings[round].SQL, ANSI: a.ANSI, Settings: a.Settings})
				positions = append(positions, i)
			}
		}
		if len(queries) == 0 {
			return verdicts, nil
		}
		results, err := spark.Query(ctx, queries)
		if err != nil {
			return nil, err
		}
		for at, i := range positions {
			v := judge(assertions[i], assertions[i].Readings[round], results[at])
			if round == 0 || v.outweighs(verdicts[i]) {
				verdicts[i] = v
			}
		}
	}
}

// verdict is what Spark makes of one reading of a record.
type verdict struct {
	standing model.Standing
	reason   string
	reading  model.Reading
	// expected and answer describe a contradiction.
	expected, answer string
	// refused is set if Spark raised an error, and open if it might yet bear the record out.
	refused, open bool
}

func (v verdict) sql() string {
	return strings.Join(append(slices.Clone(v.reading.Setup), v.reading.SQL), "; ")
}

// outweighs lets any reading confirm, and one that was left open stop a contradiction. An answer says more than a refusal.
func (v verdict) outweighs(earlier verdict) bool {
	weight := func(v verdict) int {
		return slices.Index([]bool{v.standing == model.Confirmed, v.open, v.standing == model.Contradicted && !v.refused, v.standing == model.Contradicted, true}, true)
	}
	return weight(v) < weight(earlier)
}
