package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sparkaudit/internal/model"
)

// An expectationCheck looks at one call in one of the engine's tests. It gives nil if it sees nothing wrong.
type expectationCheck func(*evidence, trial) *observation

// inferences are tried, most certain first, where Spark's own tests do not make the call.
var inferences = []expectationCheck{
	ansiOnlyError, refusedArity, nullArgument, duplicateKey, refusedTypes, neverNull, zeroArgument, needlessError, quotedAnswer,
}

// wrongExpectations gives one finding for each record that asserts what Spark does not do.
func wrongExpectations(s *Subject) []model.Finding {
	tests := trialsOf(s.Spark(), s.Engine.Tests.Cases)
	if len(tests) == 0 {
		return nil
	}
	baseline := gather(s.Baseline)
	others := otherEvidence(s)
	worst := map[model.Location]model.Finding{}
	var records []model.Location
	for _, test := range tests {
		seen := baseline.judge(test, others)
		if seen == nil {
			continue
		}
		witness := test.call()
		seen.witness = &witness
		seen.at, seen.subject = test.Origin.Location, fmt.Sprintf("%s ansi=%s", callText(witness), test.ANSI)
		seen.details["call"] = shorten(callText(witness))
		seen.details["expected"] = cmp.Or(seen.details["expected"], DescribeOutcome(test.outcome))
		finding := s.finding(*seen)
		earlier, found := worst[seen.at]
		if !found {
			records = append(records, seen.at)
		}
		if !found || finding.Severity.Rank() < earlier.Severity.Rank() {
			worst[seen.at] = finding
		} else if finding.Rule == earlier.Rule && !slices.Contains(earlier.Subjects(), finding.Subject) {
			earlier.Parts = append(earlier.Subjects(), finding.Subject)
			worst[seen.at] = earlier
		}
	}
	findings := make([]model.Finding, len(records))
	for i, record := range records {
		findings[i] = worst[record]
	}
	return findings
}

func (e *evidence) judge(test trial, others func() []*evidence) *observation {
	agreeing, contradicting := e.answers(test)
	if agreeing == nil && contradicting != nil {
		return e.contradiction(test, *contradicting, others())
	}
	if agreeing == nil {
		for _, check := range inferences {
			if seen := e.infer(check, test); seen != nil {
				return seen
			}
		}
	}
	return e.infer(resultType, test)
}

// infer drops what a check sees if it sees the same in one of Spark's own tests:
// the facts that it goes by then do not tell the whole story of this function.
func (e *evidence) infer(check expectationCheck, test trial) *observation {
	seen := check(e, test)
	if seen == nil {
		return nil
	}
	if _, tried := e.refuted[seen.rule]; !tried {
		e.refuted[seen.rule] = slices.ContainsFunc(e.trials, func(own trial) bool {
			alike := check(e, own)
			return alike != nil && alike.rule == seen.rule
		})
	}
	if e.refuted[seen.rule] {
		return nil
	}
	return seen
}

var originNames = map[model.OriginKind]string{
	model.FromGolden: "golden result", model.FromExample: "documentation example", model.FromUnitTest: "unit test", model.FromRun: "recorded run",
}

func (e *evidence) contradiction(test, answer trial, others []*evidence) *observation {
	seen := &observation{rule: "expectation-contradicted", spark: e.cite(answer.Origin.Location)}
	remark := ""
	if e.zoneMatters(test, answer) {
		remark = fmt.Sprintf(" Both run in the time zone %s.", test.Settings[model.TimeZoneSetting])
	}
	if agreeing, _ := e.answers(test.inOtherMode()); agreeing != nil {
		remark += fmt.Sprintf(" Spark does as the test expects only with ANSI %s.", modeName(agreeing.ANSI))
		seen.spark = append(seen.spark, e.cite(agreeing.Origin.Location)...)
	}
	var releases []string
	for _, other := range others {
		if agreeing, contradicting := other.answers(test); agreeing != nil && contradicting == nil {
			releases = append(releases, other.release)
			seen.spark = append(seen.spark, other.cite(agreeing.Origin.Location)...)
		}
	}
	if releases != nil {
		remark += fmt.Sprintf(" The test agrees with Spark %s.", strings.Join(releases, ", "))
	}
	seen.details = details{"source": originNames[answer.Origin.Kind], "answer": DescribeOutcome(answer.outcome), "remark": remark}
	return seen
}
