package report

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"sparkaudit/internal/audit"
	"sparkaudit/internal/model"
)

// The part of SARIF 2.1.0 that the gate writes.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		Results     []sarifResult     `json:"results"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID               string     `json:"id"`
		ShortDescription sarifText  `json:"shortDescription"`
		FullDescription  sarifText  `json:"fullDescription"`
		Help             sarifText  `json:"help"`
		Configuration    sarifLevel `json:"defaultConfiguration"`
	}
	sarifLevel struct {
		Level model.Severity `json:"level"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
	sarifInvocation struct {
		Successful    bool                `json:"executionSuccessful"`
		Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotification struct {
		sarifLevel
		Message sarifText `json:"message"`
	}
	sarifResult struct {
		RuleID    string `json:"ruleId"`
		RuleIndex int    `json:"ruleIndex"`
		sarifNotification
		Locations    []sarifLocation   `json:"locations"`
		Fingerprints map[string]string `json:"partialFingerprints"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine int `json:"startLine"`
			} `json:"region"`
		} `json:"physicalLocation"`
	}
)

// mostSARIFResults is the most that GitHub accepts. It rejects a longer file whole.
const mostSARIFResults = 25_000

// sarifOf lists what fails the gate, and what is advisory as notes.
func sarifOf(record *model.Record) sarifLog {
	run := sarifRun{Invocations: []sarifInvocation{sarifInvocationOf(record)}, Results: []sarifResult{}}
	driver := sarifDriver{Name: "sparkaudit", Version: record.Tool.Version, Rules: []sarifRule{}}
	turns := map[string]int{}
	findings := slices.Concat(record.Findings, record.Gate.Advisory)
	if left := len(findings) - mostSARIFResults; left > 0 {
		notifications := &run.Invocations[0].Notifications
		*notifications = append(*notifications, sarifMessage(model.Warning, fmt.Sprintf("The last %d findings are left out.", left)))
		findings = findings[:mostSARIFResults]
	}
	for i, finding := range findings {
		if i >= len(record.Findings) {
			finding.Severity = model.Note
		}
		index := slices.IndexFunc(driver.Rules, func(rule sarifRule) bool { return rule.ID == finding.Rule })
		if index < 0 {
			index, driver.Rules = len(driver.Rules), append(driver.Rules, sarifRuleOf(audit.LookupRule(finding.Rule)))
		}
		identity := fmt.Sprintf("%.16x", sha256.Sum256([]byte(finding.Rule+"\x00"+finding.Function+"\x00"+finding.Subject)))
		turns[identity]++
		run.Results = append(run.Results, sarifResult{
			RuleID: finding.Rule, RuleIndex: index,
			sarifNotification: sarifMessage(finding.Severity, fullMessage(finding)),
			Locations:         []sarifLocation{sarifLocationOf(inRepository(record.Gate, finding.Location))},
			Fingerprints:      map[string]string{"sparkaudit/v1": fmt.Sprintf("%s:%d", identity, turns[identity])},
		})
	}
	run.Tool.Driver = driver
	return sarifLog{Schema: "https://json.schemastore.org/sarif-2.1.0.json", Version: "2.1.0", Runs: []sarifRun{run}}
}

func sarifInvocationOf(record *model.Record) sarifInvocation {
	invocation := sarifInvocation{Successful: !record.Incomplete()}
	for _, problem := range record.Problems {
		level := model.Warning
		if problem.Lost() {
			level = model.Error
		}
		invocation.Notifications = append(invocation.Notifications, sarifMessage(level, DescribeProblem(problem)))
	}
	for _, notice := range record.Gate.Notices {
		invocation.Notifications = append(invocation.Notifications, sarifMessage(model.Warning, notice.Text))
	}
	return invocation
}

// sarifString escapes what SARIF would take for a link or a placeholder.
func sarifString(text string) sarifText {
	return sarifText{strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}").Replace(text)}
}

func sarifMessage(level model.Severity, text string) sarifNotification {
	return sarifNotification{sarifLevel{level}, sarifString(text)}
}

func sarifRuleOf(rule *audit.Rule) sarifRule {
	return sarifRule{
		ID: rule.ID, ShortDescription: sarifString(rule.Title), FullDescription: sarifString(rule.Explanation),
		Help:          sarifString(rule.Explanation + "\n\nSee 'sparkaudit explain " + rule.ID + "'."),
		Configuration: sarifLevel{rule.Severity},
	}
}

func sarifLocationOf(at model.Location) (location sarifLocation) {
	location.Physical.Artifact.URI = (&url.URL{Path: at.File}).String()
	location.Physical.Region.StartLine = max(at.Line, 1) // GitHub requires a region.
	return location
}
